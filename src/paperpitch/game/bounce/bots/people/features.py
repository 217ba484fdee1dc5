"""The step net's inputs: one list of rows for the position, and one for each direction.

A direction's rows say where the turn could end after that step, and how that compares with the
other directions. The view is that of the engine's nets.
"""

import numpy as np

from paperpitch.game.bounce.bots.features.any_pitch import SEEN_SEGMENTS, seen_from_ball
from paperpitch.game.bounce.bots.features.dot_sets import (
    DOTS,
    NO_DOTS,
    ROW,
    free_segments,
    fresh_dots,
    next_wave,
)
from paperpitch.game.bounce.bots.features.rows import SEEN_DIRECTION, TURNED, add, view_of
from paperpitch.game.bounce.bots.features.standard import NORTH_MOUTH, SEEN_DOT, SOUTH_MOUTH
from paperpitch.game.bounce.kernel.board import FRESH, defender, toggle
from paperpitch.game.bounce.kernel.reach import REACH, reach_this_turn, steps_to
from paperpitch.jit.machine import Record, count_bits, inner, lowest_bit, wide

_SIGHT, _SIDE = 4, 9
_FAR = 7
"""Turns from a goal. One that is cut off counts as one more."""

_REACH_ROWS = 16 * _SIDE**2
_GOAL_ROWS = _REACH_ROWS + 3 * _SIDE**2
_SCALAR_ROWS = _GOAL_ROWS + 16 * DOTS
_OF_THE_POSITION = (DOTS, 9, 9, 12, 16, 49, 49, 81, 12)
_POSITION_FIRSTS = _SCALAR_ROWS + np.cumsum((0, *_OF_THE_POSITION))
_RATING_ROWS = int(_POSITION_FIRSTS[-1])
_RATINGS = np.arange(1100, 1900, 100)
"""A row is on for each of these that the player has reached."""
POSITION_ROWS = _RATING_ROWS + len(_RATINGS)

_OWN_NET, _TARGET_NET, _DEAD_END, _STOP, _BOUNCE = range(5)
_OUTLOOK = 6
"""The steps to a goal in reach; and then for the stop that is furthest on, and for the one with
the best lead in turns, how good it is and the steps to it; and the least turns to the goal."""
_OF_A_STEP = (11, 72, 14, 4, 26, 36, 24, 36, 36, 24, 36, 16, 12, 16, 81, 16, 12, 8 * 11)
_STEP_FIRSTS = np.cumsum((0, *_OF_A_STEP))
STEP_ROWS = int(_STEP_FIRSTS[-1])

POSITION_LIST = np.dtype([("count", np.int64), ("rows", np.uint16, 192)], align=True)
STEP_LIST = np.dtype([("count", np.int32), ("rows", np.uint16, len(_OF_A_STEP))], align=True)
INPUTS = np.dtype(
    [("position", POSITION_LIST), ("steps", STEP_LIST, 8), ("seen_as", np.int64)], align=True
)
"""`steps` is by direction in the view `seen_as`, and an illegal one has no rows."""

HISTORY = np.dtype(
    [
        ("rating", np.int64),
        ("turns", np.int64),
        ("steps", np.int64),  # of this turn, so far
        ("last", np.int64),  # the direction of the last step, or 8
        ("before_last", np.int64),
        ("start", np.int64),  # the dot on which this turn began
        ("their_start", np.int64),
    ]
)
ROOM = np.dtype(
    [
        ("reach", REACH),
        ("turns_to", np.int64, (2, DOTS)),  # from each dot to each seat's net
        ("kinds", np.int64, 8),
        ("outlooks", np.int64, (8, _OUTLOOK)),
        ("stops", np.int64, (8, 2)),  # how many, and how many of them are safe
        ("replies", np.int64, (8, 2)),  # how far back the opponent can get, and on how many dots
        ("nets", np.int64, 8),
    ],
    align=True,
)

_X, _Y = np.arange(DOTS) % ROW, np.arange(DOTS) // ROW
_NEARNESS = 12 - np.maximum(np.abs(_X - ROW // 2), 12 - _Y)
"""To the north net, from 0 to 12."""


@inner
def describe(inputs: Record, room: Record, board: Record, history: Record) -> None:
    inputs.seen_as = view = view_of(board, board.mover, False)
    _measure_nets(room, board)
    reach_this_turn(room.reach, board)
    _describe_position(inputs.position, room, board, history, view)
    for way in range(8):
        inputs.steps[SEEN_DIRECTION[view, way]].count = 0
        if board.exits[board.ball] >> way & 1:
            _look_ahead(room, board, way, view)
    for way in range(8):
        if board.exits[board.ball] >> way & 1:
            _describe_step(inputs.steps[SEEN_DIRECTION[view, way]], room, board, history, way, view)


@inner
def _measure_nets(room: Record, board: Record) -> None:
    free, fresh = free_segments(board), fresh_dots(board)
    for seat in range(2):
        seen = arrived = (NO_DOTS[0], NORTH_MOUTH) if seat else (SOUTH_MOUTH, NO_DOTS[1])
        starts = (seen[0] & ~fresh[0], seen[1] & ~fresh[1])
        for dot in range(DOTS):
            room.turns_to[seat, dot] = _FAR + 1
        for turns in range(_FAR + 1):
            _, further = next_wave(free, fresh, starts, seen)
            arrived = (arrived[0] | further[0], arrived[1] | further[1]) if turns == 0 else further
            for word in range(2):
                bits = arrived[word]
                while bits:
                    room.turns_to[seat, 64 * word + lowest_bit(bits)] = turns
                    bits &= bits - np.uint64(1)
            seen = (seen[0] | arrived[0], seen[1] | arrived[1])
            starts = (arrived[0] & fresh[0], arrived[1] & fresh[1])


@inner
def _offset(board: Record, view: int, dot: int) -> int:
    across, ahead = seen_from_ball(board, view, dot)
    return 7 * (min(max(ahead, -3), 3) + 3) + min(max(across, -3), 3) + 3


@inner
def _seen_way(view: int, way: int) -> int:
    return 8 if way == 8 else wide(SEEN_DIRECTION[view, way])


@inner
def _describe_position(
    listed: Record, room: Record, board: Record, history: Record, view: int
) -> None:
    listed.count, mover = 0, view & TURNED
    for dot in range(ROW, DOTS - ROW):
        (across, ahead), exits = seen_from_ball(board, view, dot), board.exits[dot]
        if max(abs(across), abs(ahead)) <= _SIGHT:
            place = _SIDE * (ahead + _SIGHT) + across + _SIGHT
            if exits != FRESH:
                add(listed, 16 * place + SEEN_SEGMENTS[view, exits])
            if room.reach.arrival[dot] < 8:
                kind = (exits == FRESH) * (1 + (room.turns_to[mover, dot] == 0))
                add(listed, _REACH_ROWS + 3 * place + kind)
        if abs(_X[dot] - ROW // 2) <= 2 and abs(_Y[dot] - 6) >= 4 and exits != FRESH:
            add(listed, _GOAL_ROWS + 16 * SEEN_DOT[view, dot] + SEEN_SEGMENTS[view, exits])
    scalars = (
        wide(SEEN_DOT[view, board.ball]),
        _seen_way(view, history.last),
        _seen_way(view, history.before_last),
        history.steps,
        history.turns // 4,
        _offset(board, view, history.start),
        _offset(board, view, history.their_start),
        9 * room.turns_to[mover, board.ball] + room.turns_to[1 - mover, board.ball],
        room.reach.end_count,
    )
    for index, value in enumerate(scalars):
        add(listed, _POSITION_FIRSTS[index] + min(value, _OF_THE_POSITION[index] - 1))
    for index in range(len(_RATINGS)):
        if history.rating >= _RATINGS[index]:
            add(listed, _RATING_ROWS + index)


@inner
def _look_ahead(room: Record, board: Record, way: int, view: int) -> None:
    mover, dot, reach = view & TURNED, board.ball + board.offsets[way], room.reach
    outlook, exits, net = room.outlooks[way], count_bits(board.exits[dot]), defender(board, dot)
    outlook[0], outlook[1], outlook[3], outlook[5] = 99, -1, -1, _FAR + 1
    outlook[2] = outlook[4] = room.stops[way, 0] = room.stops[way, 1] = room.nets[way] = 0
    room.replies[way, 0] = room.replies[way, 1] = 0
    if net >= 0 or exits == 1:
        room.kinds[way] = _DEAD_END if net < 0 else _OWN_NET if net == mover else _TARGET_NET
        outlook[0] = 0 if room.kinds[way] == _TARGET_NET else 99
        return
    room.kinds[way] = _STOP if exits == 8 else _BOUNCE + exits - 2
    toggle(board, way)
    _measure_nets(room, board)
    reach_this_turn(reach, board)
    room.nets[way] = 9 * room.turns_to[mover, dot] + room.turns_to[1 - mover, dot]
    if exits == 8:
        _consider(room, way, view, dot, 0)
        back = 0
        for end in range(reach.end_count):
            back = max(back, _Y[SEEN_DOT[view, dot]] - _Y[SEEN_DOT[view, reach.ends[end]]] + 2)
        room.replies[way, 0], room.replies[way, 1] = 1 + back, 1 + reach.end_count
    else:
        if reach.net_turns[1 - mover] == 0:
            outlook[0] = steps_to(reach, board, reach.net_dots[1 - mover])
        for end in range(reach.end_count):
            stop = wide(reach.ends[end])
            _consider(room, way, view, stop, steps_to(reach, board, stop))
    toggle(board, way ^ 4)


@inner
def _consider(room: Record, way: int, view: int, stop: int, steps: int) -> None:
    """Stops are considered nearest first."""
    mover, outlook = view & TURNED, room.outlooks[way]
    own, target = room.turns_to[mover, stop], room.turns_to[1 - mover, stop]
    nearness, lead = _NEARNESS[SEEN_DOT[view, stop]], (own - target + _FAR + 1) * (own > 0)
    if nearness > outlook[1]:
        outlook[1], outlook[2] = nearness, steps
    if lead > outlook[3]:
        outlook[3], outlook[4] = lead, steps
    outlook[5] = min(outlook[5], target)
    room.stops[way, 0] += 1
    room.stops[way, 1] += own > 0


@inner
def _against_the_best(room: Record, board: Record, way: int, column: int) -> int:
    """How far a direction's best stop falls short of the best of all, and how many more steps it
    takes than the nearest that is as good. Each counts up to five."""
    own, best, fewest = room.outlooks[way], -1, 99
    for other in range(8):
        if board.exits[board.ball] >> other & 1:
            best = max(best, room.outlooks[other, column])
            if room.outlooks[other, column] >= own[column]:
                fewest = min(fewest, room.outlooks[other, column + 1])
    return wide(6 * min(best - own[column], 5) + min(own[column + 1] - fewest, 5))


@inner
def _describe_step(
    listed: Record, room: Record, board: Record, history: Record, way: int, view: int
) -> None:
    own, seen, stops = room.outlooks[way], SEEN_DIRECTION[view, way], room.kinds[way] == _STOP
    to_goal, to_target = 99, _FAR + 1
    for other in range(8):
        if board.exits[board.ball] >> other & 1:
            to_goal = min(to_goal, room.outlooks[other, 0])
            to_target = min(to_target, room.outlooks[other, 5])
    gain = min(max(own[1] - _NEARNESS[SEEN_DOT[view, board.ball]] + 4, 0), 12)
    whole_gain = min(max(own[1] - _NEARNESS[SEEN_DOT[view, history.start]] + 6, 0), 17)
    values = (
        room.kinds[way],
        9 * seen + _seen_way(view, history.last),
        13 if own[0] == 99 else min(own[0], 12),
        3 if own[0] == 99 and to_goal < 99 else min(own[0] - to_goal, 2),
        2 * gain + stops,
        2 * whole_gain + stops,
        own[2],
        _against_the_best(room, board, way, 1),
        2 * (own[3] + 1) + stops,
        own[4],
        _against_the_best(room, board, way, 3),
        2 * min(own[5] - to_target, 7) + stops,
        room.stops[way, 1],
        room.stops[way, 0],
        room.nets[way],
        room.replies[way, 0],
        room.replies[way, 1],
        11 * seen + room.kinds[way],
    )
    for index, value in enumerate(values):
        add(listed, _STEP_FIRSTS[index] + min(value, _OF_A_STEP[index] - 1))
