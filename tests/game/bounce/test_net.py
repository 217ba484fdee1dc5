import numpy as np
import pytest

from paperpitch.game.bounce.bots import features as f
from paperpitch.game.bounce.bots.judgement import by_distance
from paperpitch.game.bounce.bots.net import UNIT, new_net, prepare, shipped_weights, value_after
from paperpitch.game.bounce.kernel import turns
from paperpitch.game.bounce.kernel.board import MAX_STEPS, as_digits, board_of
from paperpitch.game.bounce.kernel.machine import new_record
from paperpitch.game.bounce.kernel.reach import REACH
from tests.game.bounce.positions import after, wandering


def rows_of(state, mover=None):
    """The inputs, read afresh from the board."""
    board, features = board_of(state), new_record(f.FEATURES)
    mover = state.mover() if mover is None else mover
    f.read_board(features, board["exits"], mover)
    f.add_waves(features, board["exits"], board["ball"], mover)
    return sorted(features["rows"][: features["count"]])


def plain_value(rows):
    weights = shipped_weights()
    sums = weights["first"][rows].sum(axis=0, dtype=np.int64) + weights["first_bias"]
    assert abs(sums).max() < 2**14, "too near an overflow of 16 bits"
    first = np.maximum(sums / UNIT, 0)
    second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
    return np.tanh(second @ weights["last"] + first @ weights["direct"])


@pytest.mark.parametrize("seed", range(6))
def test_the_fast_net_equals_a_plain_one_and_decides_what_the_general_reach_decides(seed):
    net, walk, reach = new_net(shipped_weights()), new_record(turns.WALK), new_record(REACH)
    for state in wandering(seed):
        board = board_of(state)
        prepare(net, board)
        turns.begin(walk, board, 4)
        while walk["found"] < 4 and turns.next_turn(walk, board):
            value = value_after(net, board, walk)
            general = by_distance(reach, board, 1 - state.mover(), MAX_STEPS)
            following = state.play(as_digits(walk["path"][: walk["length"]]))
            expected = general if abs(general) > 1 else plain_value(rows_of(following))
            assert value == pytest.approx(expected, abs=1e-4)


def test_both_seats_see_the_pitch_from_their_own_end():
    half_turn = str.maketrans("01234567", "45670123")
    for state in wandering(3):
        if state.turns < 25 and not state.mid_turn:
            turned = after(state.path.translate(half_turn))
            assert rows_of(state) == rows_of(turned, mover=1 - state.mover())
