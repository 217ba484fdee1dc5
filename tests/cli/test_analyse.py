import json
from itertools import pairwise
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from paperpitch import records
from paperpitch.analysis import judging
from paperpitch.bots.contract import Assessment
from paperpitch.cli import app
from tests.analysis.test_review import self_play

SCRIPT = {
    "2": Assessment("0", 0.512, 0.3, mix={"2": 0.0, "1": 0.25, "0": 0.75}),
    "0": Assessment("4", 0.9, 0.55),
}


@pytest.fixture
def scripted(monkeypatch):
    def assess(state, seat, played):
        return SCRIPT.get(played, Assessment("7", 0.4, 0.4))

    monkeypatch.setattr(judging, "analyst", lambda *_: SimpleNamespace(assess=assess))


def analyse(text, *flags):
    return CliRunner().invoke(app, ["analyse", "-", *flags], input=text)


def test_each_turn_gets_a_row(scripted):
    assert analyse('[White "first"] 1. 2 0 2. 5 1-0').stdout.splitlines() == [
        "Game 1: Paper Soccer, a win for seat 1 (declared). Chances are the mover's.",
        "Turn  Side  Played  Chance  Best  Chance",
        "   1  Blue  2          30%  0        51%  mistake; mix: 0 75%, 1 25%",
        "   2  Red   0          55%  4        90%  blunder",
        "   3  Blue  5               7        40%  unfinished",
        "Blue (seat 0, first): mistake 1",
        "Red (seat 1): blunder 1",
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


def test_a_pitch_that_is_not_calibrated_gets_no_chances_and_no_marks():
    game = '[Game "bounce"] [Options "width=14 height=18"] 1. 4 1'
    for move in json.loads(analyse(game, "--nodes=2000", "--json").stdout)["moves"]:
        assert (move["played_percent"], move["best"], move["mark"]) == (None, None, None)
    assert "Only proofs are given" in analyse(game, "--nodes=2000").stdout


@pytest.mark.parametrize("seed", range(3))
def test_a_proof_is_carried_back_to_the_move_that_allowed_it(seed):
    game = records.write(self_play("bounce", 2, 200, seed))
    moves = json.loads(analyse(game, "--nodes=300", "--json").stdout)["moves"]
    assert moves[-1]["played_proven"]
    for move, reply in pairwise(moves):
        if reply["best_proven"]:
            assert move["played_proven"]
            assert move["played_percent"] == 100 - reply["best_percent"]
        if move["best"] not in (None, move["played"]):
            assert move["best_percent"] != move["played_percent"]
        if move["best_percent"] - move["played_percent"] > 30:
            assert move["mark"]
