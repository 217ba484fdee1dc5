import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from paperpitch.bots import analysis
from paperpitch.bots.contract import Assessment
from paperpitch.cli import app

SCRIPT = {
    "2": Assessment("0", 0.512, 0.3, mix={"2": 0.0, "1": 0.25, "0": 0.75}),
    "0": Assessment("4", 1.0, 0.6, proven=True),
}


@pytest.fixture
def scripted(monkeypatch):
    def assess(state, seat, played):
        return SCRIPT.get(played, Assessment("7", 0.4, 0.4))

    monkeypatch.setattr(analysis, "analyst", lambda *_: SimpleNamespace(assess=assess))


def analyse(text, *flags):
    return CliRunner().invoke(app, ["analyse", "-", *flags], input=text)


def test_each_turn_gets_a_row(scripted):
    assert analyse('[White "first"] 1. 2 0 2. 5 1-0').stdout.splitlines() == [
        "Game 1: Paper Soccer, a win for seat 1 (declared). Chances are the mover's.",
        "Turn  Side  Played  Chance  Best  Chance",
        "   1  Blue  2          30%  0        51%  mistake; mix: 0 75%, 1 25%",
        "   2  Red   0          99%  4       100%  missed win",
        "   3  Blue  5               7         0%  unfinished",
        "Blue (seat 0, first): mistake 1",
        "Red (seat 1): missed win 1",
        "",
    ]


def test_the_json_has_a_line_for_each_good_game(scripted):
    result = analyse("1. 2 6\n1. 2 0 2. 5", "--json")
    game = json.loads(result.stdout)
    assert (result.exit_code, game["number"], game["turns"]) == (1, 2, 3)
    assert "game 1 (line 1): turn 2" in result.stderr
    assert game["moves"][0] == {
        "turn": 1,
        "seat": 0,
        "played": "2",
        "played_percent": 30.0,
        "played_proven": False,
        "best": "0",
        "best_percent": 51.2,
        "best_proven": False,
        "mark": "mistake",
        "mix": {"0": 75.0, "1": 25.0},
    }
    assert game["moves"][2]["played_percent"] is None


def test_one_game_of_a_file_can_be_picked(scripted):
    result = analyse("1. 2 6\n1. 2\n1. 2 0", "--number=2", "--json")
    assert (result.exit_code, json.loads(result.stdout)["turns"]) == (0, 1)
    result = analyse("1. 2", "--number=2")
    assert (result.exit_code, result.stderr) == (1, "- has no game 2\n")


def test_a_bad_budget_is_refused():
    result = analyse("1. 2", "--nodes=0")
    assert (result.exit_code, "nodes must be" in result.stderr) == (2, True)
