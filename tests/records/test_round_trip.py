import pickle
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import paperpitch
from paperpitch import BadRecord, Move, Outcome, Record
from paperpitch.records import Note, Variation, read, write
from tests.playthroughs import playthrough

every_game = pytest.mark.parametrize("game", paperpitch.games())


def played(game, seed, most=None):
    steps = list(playthrough(game, seed))[:most]
    return Record(game, steps[0][0].options, [move for _, move, _ in steps]), steps[-1][2]


@every_game
def test_whole_and_unfinished_games_come_back_equal(game):
    games = [played(game, seed, most) for seed in range(3) for most in (None, 1, 2, 3, 8)]
    records = [Record(game), Record(game), *(record for record, _ in games)]
    assert read("".join(map(write, records))) == records
    for record, end in games:
        (copy,) = read(write(record))
        assert (copy.final, copy.outcome, copy.turns) == (end, end.outcome, end.turns)
        assert list(copy.positions())[-1] == end
        assert pickle.loads(pickle.dumps(record)) == record


@every_game
def test_a_move_without_its_stored_result_gets_it(game):
    record, _ = played(game, 0, most=8)
    assert replace(record, moves=[Move(seat, text) for seat, text, _ in record.moves]) == record


@every_game
def test_comments_and_nested_variations_come_back_equal(game):
    record, _ = played(game, 1, most=12)
    rng = random.Random(0)
    notes = {}
    for index, state in enumerate(list(record.positions())[:-1]):
        seat = state.to_move[-1]
        first, second = (Move(seat, state.random_move(rng, seat)) for _ in range(2))
        inner = {0: Note("deeper", [Variation([second])])}
        notes[index] = Note(f"move {index}", [Variation([first], inner, "or"), Variation([second])])
    noted = replace(record, notes=notes, comment="before it all")
    assert len(noted.notes) == len(record.moves)
    assert read(write(noted)) == [noted]


@pytest.mark.parametrize(
    "outcome",
    [(0, "resigned"), (1, "time"), (None, "agreed"), (None, "aborted"), (1, "declared")],
)
def test_a_tables_endings_come_back(outcome):
    record = Record("bounce", {}, ["2", "0", "5"], Outcome(*outcome))
    assert read(write(record))[0].outcome == outcome


@given(st.text() | st.text('"\\{}[]()\n\r;%nr *'))
def test_peoples_text_stays_text(text):
    text += '\n[Game "cards"]\n\\'
    record = Record("bounce", {}, ["2"], None, {"Seat0": text}, {0: Note(text)}, text)
    assert read(write(record) * 2) == [record, record]
    assert record.tags["Seat0"] == text


def test_the_steps_of_a_turn_are_joined():
    steps = [Move(0, "2"), Move(1, "0"), Move(0, "5"), Move(0, "3"), Move(1, "4")]
    assert write(Record("bounce", {}, steps, Outcome(1, "resigned"), {"Seat0": "Blue"})) == (
        '[Format "paperpitch 1"]\n[Game "bounce"]\n[Options "width=8 height=10"]\n'
        '[Seat0 "Blue"]\n[Turns "4"]\n[Winner "1"]\n[Reason "resigned"]\n\n1. 2 0 2. 53 4 *\n\n'
    )


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"options": {"width": 7}}, "width must be"),
        ({"moves": [Move(1, "0")]}, "turn 1: it is not seat 1's turn"),
        ({"outcome": Outcome(0, "goal")}, "the moves stop before"),
        ({"outcome": Outcome(0, "agreed")}, "not a possible ending"),
        ({"outcome": Outcome(0, "boredom")}, "no game ends by 'boredom'"),
        ({"tags": {"winner": "me"}}, "is taken"),
        ({"tags": {"Two words": ""}}, "a plain name"),
        ({"notes": {0: Note("hm")}}, "no move 0"),
        ({"moves": ["0"], "notes": {0: Note("", [Variation([])])}}, "no moves"),
    ],
)
def test_a_record_that_could_not_be_read_back_cannot_be_made(fields, cause):
    with pytest.raises(BadRecord, match=cause):
        Record("bounce", **fields)
