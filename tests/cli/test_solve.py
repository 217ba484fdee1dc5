import json

import pytest
from typer.testing import CliRunner

from paperpitch.cli import app
from tests.game.bounce.positions import after, exhaustive_winner


def solve(flags, text=None):
    return CliRunner().invoke(app, ["solve", *flags.split()], input=text)


def test_the_smallest_pitch_is_solved_as_an_exhaustive_search_solves_it():
    answer = json.loads(solve("bounce --width 4 --height 4 --nodes 100000 --json").stdout)
    assert answer["winner"] == exhaustive_winner(after("", width=4, height=4), {})


def test_the_whole_pitch_is_unknown():
    assert solve("bounce --nodes 1000").stdout.startswith("unknown")
    assert json.loads(solve("bounce --nodes 1000 --json").stdout)["result"] == "unknown"


def test_a_turn_of_a_record_is_solved():
    answer = json.loads(solve("- --turn 4 --json", "1. 0 0 2. 0 0 3. 17").stdout)
    assert (answer["result"], answer["within"]) == ("win", 1)
    assert after("0 0 0 0").play(answer["best"]).outcome == (0, "goal")


def test_turn_0_is_the_start_and_a_turn_that_was_broken_off_is_the_last():
    for flags, mover in (("--turn 0", 0), ("--turn 1", 1), ("--turn 3", 0), ("", 0)):
        answer = json.loads(solve(f"- {flags} --nodes 1 --json", "1. 2 0 2. 5").stdout)
        assert answer["to_move"] == mover


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-", "the game is over"),
        ("- --turn 5", "from 0 to 4"),
        ("- --number 2", "has no game 2"),
        ("- --turn 9", "from 0 to 5"),
        ("- --width 4", "its own pitch"),
        ("bounce --width 5", "even number"),
        ("bounce --turn 3", "need a file"),
        ("bounce --seconds 0", "above 0"),
        ("longline", "not longline"),
        ("nowhere.pgn", "nowhere.pgn"),
    ],
)
def test_a_bad_request_is_explained(flags, cause):
    result = solve(flags, "1. 0 0 2. 0 0 3. 17")
    assert result.exit_code != 0
    assert cause in result.stderr
