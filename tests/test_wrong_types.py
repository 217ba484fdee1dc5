"""What the library makes of NumPy's integers, and of one kind of object in place of another."""

import json
from pathlib import Path

import numpy as np
import pytest

import paperpitch
from paperpitch import Move, Outcome, Record, records

RECORD = Record("bounce", {}, ["2", "0"])


@pytest.mark.parametrize("game", paperpitch.games())
def test_numpys_integers_serve_as_options_seats_and_seeds(game):
    start = paperpitch.new(game)
    options = {k: np.int64(v) if type(v) is int else v for k, v in start.options.items()}
    state, seat = paperpitch.new(game, **options), np.int8(0)
    move = paperpitch.bot(game, "random", nodes=np.int64(9), seed=np.int64(3)).choose(state, seat)
    assert move == paperpitch.bot(game, "random", seed=3).choose(start, 0)
    assert json.dumps(state.play(move, seat).view(seat)) == json.dumps(start.play(move, 0).view(0))


def test_a_record_keeps_plain_seats_and_can_be_put_in_a_set():
    moves = [Move(None, "2"), Move(np.int8(1), "0")]
    given = Record("bounce", {}, moves, Outcome(np.int8(1), "resigned"))
    assert json.dumps([given.moves, given.outcome]) == json.dumps([RECORD.moves, [1, "resigned"]])
    assert {given, RECORD, *records.read(records.write(given))} == {given, RECORD}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: paperpitch.bot("bounce", "random").choose(RECORD), "expected a State"),
        (lambda: paperpitch.evaluate(RECORD.final.view()), "expected a State"),
        (lambda: paperpitch.whole_turns(RECORD), "expected a State"),
        (lambda: paperpitch.simulate("paperball", "flick:0:0:1:0"), "expected a State"),
        (lambda: Record("bounce", ["2", "0"]), "options are a mapping"),
        (lambda: Record("bounce", moves="20"), "a list of strings"),
        (lambda: Record("bounce", moves=[{"seat": 0, "text": "2"}]), "a string or a Move"),
        (lambda: Record("bounce", outcome="resigned"), "an Outcome"),
        (lambda: Record("bounce", moves=["2"], notes={0: "Good."}), "a Note"),
        (lambda: records.read(Path("games.pgn")), "read_file"),
        (lambda: records.write([RECORD]), "one Record"),
        (lambda: records.write_playok(RECORD.final), "one Record"),
    ],
)
def test_the_wrong_kind_of_object_is_named(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()
