"""Running a net: summed rows, two more ReLU layers and a tanh, with a policy beside them.

Few units fire, so each layer adds up only the rows of those that do.
"""

import math

import numpy as np

from paperpitch.game.bounce.bots.features import any_pitch, standard
from paperpitch.game.bounce.bots.features.dot_sets import DOTS
from paperpitch.game.bounce.bots.features.reading import ANY_PITCH, READER, end_slot, segment_slot
from paperpitch.game.bounce.bots.features.rows import (
    GOAL_IN_REACH,
    MOST_ACTIVE,
    ROW_LIST,
    ROWS,
    SLOTS,
    TURNED,
    UNDECIDED,
)
from paperpitch.game.bounce.bots.recent import nearest_and_place, recent_layout
from paperpitch.game.bounce.bots.values import SCORES_NOW, STUCK
from paperpitch.jit.machine import Record, inner, kernel, list_bits, lowest_bit, wide
from paperpitch.jit.vectors import (
    LANES,
    add_rows,
    add_scaled_rows,
    rectified_dot,
    subtract_rows,
    where_above,
)

FIRST, SECOND, THIRD, POLICY = 256, 64, 32, 64
"""The widths of the layers."""
UNIT = 256
"""The first layer is 16-bit integers, in which this is 1.0. A sum must stay within ±128."""
PLAIN_RISK = 0.25
"""A value's risk is the error that the net expects of it. Weights of zero give this one."""
_MOST_RISK = 0.8

NET = np.dtype(
    [
        ("first", np.int16, (ROWS, FIRST)),
        ("first_bias", np.int16, FIRST),
        ("second", np.float32, (FIRST, SECOND)),
        ("second_bias", np.float32, SECOND),
        ("third", np.float32, (SECOND, THIRD)),
        ("third_bias", np.float32, THIRD),
        # Each layer has a say in the value, or positions in which no later unit fires would tie.
        ("first_out", np.float32, FIRST),
        ("second_out", np.float32, SECOND),
        ("third_out", np.float32, THIRD),
        ("first_risk", np.float32, FIRST),
        ("second_risk", np.float32, SECOND),
        ("third_risk", np.float32, THIRD),
        ("risk_bias", np.float32, (1,)),
        ("policy", np.float32, (FIRST, POLICY)),
        ("policy_bias", np.float32, POLICY),
        ("slots", np.float32, (SLOTS, POLICY)),
    ],
    align=True,
)
SCRATCH = np.dtype(
    [
        ("recent", recent_layout(FIRST), 2 * DOTS),  # by ball and mover
        ("sums", np.int16, FIRST),
        ("risk", np.float64),
        ("second", np.float32, SECOND),
        ("third", np.float32, THIRD),
        ("policy", np.float32, POLICY),
        ("nothing", np.float32, max(SECOND, POLICY)),
        ("changes", *standard.PLANES),
        ("firing", np.uint16, FIRST + LANES),
        ("scores", np.float32, SLOTS),  # NaN until it is asked for
        ("changed", np.uint16, 2 * MOST_ACTIVE + LANES),
        ("reader", READER),
        ("listed", ROW_LIST),
        ("added", ROW_LIST),
        ("removed", ROW_LIST),
    ],
    align=True,
)


@kernel
def value_of(net: Record, scratch: Record, judge: int, board: Record, view: int) -> float:
    """For the mover of the view. Unless that is a proof, it also leaves `sums` and `risk`."""
    listed = scratch.listed
    if judge == ANY_PITCH:
        verdict = any_pitch.describe(board, view, scratch.reader.waves, listed)
    else:
        verdict = standard.describe(board, view, scratch.reader.planes, listed)
    if verdict != UNDECIDED:
        return SCORES_NOW if verdict == GOAL_IN_REACH else STUCK
    add_rows(scratch.sums, net.first_bias, net.first, listed.rows, listed.count)
    if judge != ANY_PITCH:
        _add_planes(net, scratch, scratch.recent[2 * board.ball + (view & TURNED)], view)
    return _upper_layers(net, scratch)


@inner
def _add_planes(net: Record, scratch: Record, recent: Record, view: int) -> None:
    planes, added, removed = scratch.reader.planes, scratch.added, scratch.removed
    nearest, last = nearest_and_place(recent, planes)
    for word in range(LANES):
        scratch.changes[word] = planes[word] ^ nearest.planes[word]
    for word in range(LANES):
        last.planes[word] = planes[word]
    words, count = where_above(scratch.changes, 0, 0), 0
    while words:
        word = lowest_bit(words) & 63
        words &= words - np.uint64(1)
        count = list_bits(scratch.changed, count, scratch.changes[word], 64 * word, 6)
    more = fewer = np.uint32(0)
    for index in range(count):
        word, bit = scratch.changed[index] >> 6 & 63, scratch.changed[index] & 63
        added.rows[more] = removed.rows[fewer] = standard.PLANE_ROW[view & 3, word, bit]
        is_new = np.uint32(planes[word] >> np.uint64(bit) & np.uint64(1))
        more, fewer = np.uint32(more + is_new), np.uint32(fewer + np.uint32(1) - is_new)
    add_rows(last.sums, nearest.sums, net.first, added.rows, more)
    subtract_rows(last.sums, last.sums, net.first, removed.rows, fewer)
    for unit in range(FIRST):
        scratch.sums[unit] += last.sums[unit]


@inner
def _list_firing(levels: Record, firing: Record) -> int:
    count = 0
    for block in range(len(levels) // LANES):
        count = list_bits(firing, count, where_above(levels, block, 0), LANES * block, 12)
    return count


@inner
def _upper_layers(net: Record, scratch: Record) -> float:
    zero, scale, firing = np.float32(0), np.float32(1 / UNIT), scratch.firing
    count = _list_firing(scratch.sums, firing)
    add_scaled_rows(scratch.second, scratch.nothing, net.second, firing, scratch.sums, count)
    for unit in range(SECOND):
        scratch.second[unit] = max(scale * scratch.second[unit] + net.second_bias[unit], zero)
    count = _list_firing(scratch.second, firing)
    add_scaled_rows(scratch.third, net.third_bias, net.third, firing, scratch.second, count)
    total = scale * rectified_dot(scratch.sums, net.first_out)
    total += rectified_dot(scratch.second, net.second_out)
    total += rectified_dot(scratch.third, net.third_out)
    risk = scale * rectified_dot(scratch.sums, net.first_risk) + net.risk_bias[0]
    risk += rectified_dot(scratch.second, net.second_risk)
    risk += rectified_dot(scratch.third, net.third_risk)
    scratch.risk = min(PLAIN_RISK * math.exp(risk), _MOST_RISK)
    return math.tanh(total)


@kernel
def prepare_policy(net: Record, scratch: Record) -> None:
    """For the position whose value was found last."""
    count = _list_firing(scratch.sums, scratch.firing)
    policy = scratch.policy
    add_scaled_rows(policy, scratch.nothing, net.policy, scratch.firing, scratch.sums, count)
    for unit in range(POLICY):
        policy[unit] = np.float32(1 / UNIT) * policy[unit] + net.policy_bias[unit]
    for slot in range(SLOTS):
        scratch.scores[slot] = math.nan


@inner
def _score(net: Record, scratch: Record, slot: int) -> float:
    if math.isnan(scratch.scores[slot]):
        scratch.scores[slot] = rectified_dot(scratch.policy, net.slots[slot])
    return float(scratch.scores[slot])


@kernel
def turn_score(
    net: Record, scratch: Record, judge: int, board: Record, view: int, steps: Record, turn: Record
) -> float:
    """The log odds, up to a constant, that a turn from the prepared position is its best."""
    dot, total = board.ball, 0.0
    for index in range(turn.start, turn.start + turn.length):
        direction = wide(steps[index])
        total += _score(net, scratch, segment_slot(judge, board, view, dot, direction))
        dot += board.offsets[direction]
    return total + _score(net, scratch, end_slot(judge, board, view, dot))
