import itertools

import numpy as np
import pytest

import paperpitch
from paperpitch.game.bounce.bots.features import any_pitch
from paperpitch.game.bounce.bots.features.dot_sets import live_key
from paperpitch.game.bounce.bots.features.reading import ANY_PITCH, READER, STANDARD, list_rows
from paperpitch.game.bounce.bots.features.rows import ROW_LIST, ROWS, UNDECIDED, view_of
from paperpitch.game.bounce.bots.judgement import by_distance
from paperpitch.game.bounce.bots.net import PLAIN_RISK, SCRATCH, UNIT, value_of
from paperpitch.game.bounce.bots.weights import shipped
from paperpitch.game.bounce.kernel.board import MAX_STEPS, board_of
from paperpitch.game.bounce.kernel.reach import REACH
from paperpitch.jit.machine import new_record
from tests.game.bounce.positions import after, wandering

PITCHES = [(STANDARD, 8, 10), (ANY_PITCH, 8, 10), (ANY_PITCH, 4, 4), (ANY_PITCH, 40, 40)]


def rows_of(judge, state, mover=None, flip=False):
    """The inputs, read afresh from the board."""
    board, listed = board_of(state), new_record(ROW_LIST)
    view = view_of(board, state.mover() if mover is None else mover, flip)
    if list_rows(new_record(READER), judge, board, view, listed) == UNDECIDED:
        return sorted(listed["rows"][: listed["count"]].tolist())
    return None


def plain_output(weights, rows, head):
    sums = weights["first"][rows].sum(axis=0, dtype=np.int64) + weights["first_bias"]
    assert abs(sums).max() < 2**14, "too near an overflow of 16 bits"
    first = np.maximum(sums / UNIT, 0)
    second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
    third = np.maximum(second @ weights["third"] + weights["third_bias"], 0)
    layers = {"first": first, "second": second, "third": third}
    return sum(layers[name] @ weights[f"{name}_{head}"] for name in layers)


def plain_value(weights, rows):
    return np.tanh(plain_output(weights, rows, "out"))


def plain_risk(weights, rows):
    return PLAIN_RISK * np.exp(plain_output(weights, rows, "risk") + weights["risk_bias"][0])


@pytest.mark.parametrize(("judge", "width", "height"), PITCHES)
def test_the_fast_net_equals_a_plain_one_and_decides_what_the_general_reach_decides(
    judge, width, height
):
    net, scratch, reach, estimates = shipped(judge), new_record(SCRATCH), new_record(REACH), 0
    games = (wandering(seed, width=width, height=height) for seed in range(6))
    for state in itertools.islice(itertools.chain(*games), 1500):
        board = board_of(state)
        value = value_of(net.record, scratch, judge, board, view_of(board, state.mover(), False))
        general = by_distance(reach, board, state.mover(), MAX_STEPS)
        if abs(general) > 1:
            assert value == general
        else:
            rows, estimates = rows_of(judge, state), estimates + 1
            assert len(set(rows)) == len(rows)
            assert value == pytest.approx(plain_value(net.weights, rows), abs=1e-4)
            assert scratch["risk"] == pytest.approx(min(plain_risk(net.weights, rows), 0.8), 1e-3)
    assert estimates > 10
    assert any_pitch.ROWS_USED <= ROWS


@pytest.mark.parametrize(("judge", "width", "height"), PITCHES[:2])
def test_both_seats_and_both_wings_look_alike_to_a_net(judge, width, height):
    half_turn, mirror = (str.maketrans("01234567", to) for to in ("45670123", "07654321"))
    for state in wandering(3, width=width, height=height):
        turned, mirrored = (after(state.path.translate(way)) for way in (half_turn, mirror))
        assert rows_of(judge, state) == rows_of(judge, turned, mover=1 - state.mover())
        assert rows_of(judge, state) == rows_of(judge, mirrored, flip=True)


def test_positions_that_share_a_key_have_the_same_turns_to_a_fresh_dot():
    def stops(state):
        every = itertools.islice(paperpitch.whole_turns(state), 400)
        return {turn for turn in every if state.play(turn).outcome is None}

    merged = 0
    for state in (one for seed in range(12) for one in list(wandering(seed))[-40::4]):
        by_key = {}
        for turn in sorted(stops(state))[:60]:
            following = state.play(turn)
            first = by_key.setdefault(live_key(board_of(following)), following)
            if first is not following and len(turns := stops(first)) < 100:
                assert all(following.play(turn).outcome is None for turn in turns)
                assert ends(first) == ends(following)
                merged += 1
    assert merged > 5


def ends(state):
    """The dots on which the turn can end and the game go on."""
    turns = paperpitch.turn_ends(state)
    return {dot for dot, turn in turns.items() if state.play(turn).outcome is None}
