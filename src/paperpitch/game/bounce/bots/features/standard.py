"""The inputs for the 8×10 pitch. The rows are:

- each drawn segment;
- each dot that can still be reached, by its wave and its number of exits;
- each dot of a goal's zone;
- the ball's dot, and the number of exits of each dot next to it;
- the waves of the two nets, or that they are cut off;
- how many fresh dots can still be reached, which decides a game with both nets cut off;
- counts of the fresh dots inside and outside the zones.

The first three kinds are *planes*, which are sets of dots, so that two positions are quickly
compared. The others are the *summary*.
"""

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.bots.features.dot_sets import (
    AXIS_DIRECTIONS,
    AXIS_SHIFTS,
    DOTS,
    HEIGHT,
    ROW,
    WIDTH,
    Dots,
    Segments,
    free_segments,
    fresh_dots,
    next_wave,
    only,
)
from paperpitch.game.bounce.bots.features.rows import (
    GOAL_IN_REACH,
    MIRRORED,
    NO_WAY_ON,
    ROWS,
    SEEN_DIRECTION,
    TURNED,
    UNDECIDED,
    VIEWS,
    add,
)
from paperpitch.game.bounce.kernel.board import empty_exits
from paperpitch.jit.machine import Record, count_bits, inner, lowest_bit, wide
from paperpitch.jit.vectors import LANES, where_more_bits

_LAST_WAVE = 5
_NET_CUT_OFF = 8
_KINDS = 20
"""Near the ball the number of exits matters; further off, only whether a dot is fresh."""
_MOST_FRESH = 65
_MANY = 8

_DOT_ROWS = 4 * DOTS
_BALL_ROWS = _DOT_ROWS + _KINDS * DOTS
_NEIGHBOUR_ROWS = _BALL_ROWS + DOTS
_NET_ROWS = _NEIGHBOUR_ROWS + 8 * 9
_FRESH_ROWS = _NET_ROWS + (_NET_CUT_OFF + 1) ** 2
_ZONE_ROWS = _FRESH_ROWS + 2 * (_MOST_FRESH + 1)
_SAFE_ROWS = _ZONE_ROWS + 6 * DOTS
_TALLY_ROWS = _SAFE_ROWS + (_MANY + 1) ** 2

_DOT_PLANES = 4
_ZONE_PLANES = _DOT_PLANES + _KINDS
PLANES = (np.uint64, LANES)
"""As a field of a record: two words for each plane."""

# A net is as near as the three dots of its mouth, since no segment into a net is drawn in play.
SOUTH_MOUTH = np.uint64(7 << (ROW + WIDTH // 2 - 1))
NORTH_MOUTH = np.uint64(7 << (DOTS - 2 * ROW + WIDTH // 2 - 1 - 64))
_EMPTY = empty_exits(WIDTH, HEIGHT)
_PLAYABLE = np.packbits(
    [np.pad(_EMPTY >> direction & 1, (0, 128 - DOTS)) for direction in AXIS_DIRECTIONS],
    axis=1,
    bitorder="little",
).view("<u8")

_GRID = np.arange(DOTS).reshape(-1, ROW)
SEEN_DOT = np.array([_GRID, _GRID[::-1, ::-1], _GRID[:, ::-1], _GRID[::-1]]).reshape(4, DOTS)


def _segment_rows() -> NDArray[np.uint16]:
    """By view, dot and direction."""
    rows = np.zeros((len(VIEWS), DOTS, 8), np.uint16)
    for direction, shift in zip(AXIS_DIRECTIONS, AXIS_SHIFTS, strict=True):
        lows = np.flatnonzero(_EMPTY >> direction & 1)
        for view, seen in enumerate(SEEN_DOT):
            one, other = seen[lows], seen[lows + shift]
            seen_axis = AXIS_SHIFTS.index(abs(one[0] - other[0]))
            row = 4 * np.minimum(one, other) + seen_axis
            rows[view, lows, direction] = rows[view, lows + shift, direction ^ 4] = row
    return rows


def _plane_rows() -> NDArray[np.uint16]:
    """By view, word and bit."""
    rows = np.zeros((len(VIEWS), LANES // 2, 128), np.uint16)
    rows[:, :_DOT_PLANES, :DOTS] = _SEGMENT_ROW[:, :, AXIS_DIRECTIONS].transpose(0, 2, 1)
    for kind in range(_KINDS):
        rows[:, _DOT_PLANES + kind, :DOTS] = _DOT_ROWS + _KINDS * SEEN_DOT + kind
    for kind in range(6):
        rows[:, _ZONE_PLANES + kind, :DOTS] = _ZONE_ROWS + 6 * SEEN_DOT + kind
    return rows.reshape(len(VIEWS), LANES, 64)


_SEGMENT_ROW = _segment_rows()
PLANE_ROW = _plane_rows()


def mirrored_rows() -> NDArray[np.intp]:
    """For each row, the one that stands for its mirror image."""
    rows = np.arange(ROWS)
    rows[PLANE_ROW[0]] = PLANE_ROW[MIRRORED]
    rows[_BALL_ROWS:_NEIGHBOUR_ROWS] = _BALL_ROWS + SEEN_DOT[MIRRORED]
    neighbours = rows[_NEIGHBOUR_ROWS:_NET_ROWS].reshape(8, 9)
    neighbours[:] = neighbours[SEEN_DIRECTION[MIRRORED]]
    return rows


@inner
def describe(board: Record, view: int, planes: Record, summary: Record) -> int:
    """Fill in the planes and the summary, unless the mover's turn decides the game."""
    free, fresh, mover = free_segments(board), fresh_dots(board), view & TURNED
    seen = stops = first_stops = only(board.ball)
    south = north = _NET_CUT_OFF
    wave = fresh_count = 0
    while stops[0] | stops[1]:
        bounces, arrived = next_wave(free, fresh, stops, seen)
        if south == _NET_CUT_OFF and bounces[0] & SOUTH_MOUTH:
            south = min(wave, _NET_CUT_OFF - 1)
        if north == _NET_CUT_OFF and bounces[1] & NORTH_MOUTH:
            north = min(wave, _NET_CUT_OFF - 1)
        stops = (arrived[0] & fresh[0], arrived[1] & fresh[1])
        if wave == 0:
            if (south if mover else north) == 0:
                return GOAL_IN_REACH
            if not stops[0] | stops[1]:
                return NO_WAY_ON
            first_stops = stops
            _start_planes(planes, free)
        _mark_wave(planes, board, arrived, fresh, min(wave, _LAST_WAVE))
        seen = (seen[0] | arrived[0], seen[1] | arrived[1])
        fresh_count += count_bits(stops[0]) + count_bits(stops[1])
        wave += 1
    target, own = (south, north) if mover else (north, south)
    summary.count = 0
    add(summary, _NET_ROWS + target * (_NET_CUT_OFF + 1) + own)
    add(summary, _FRESH_ROWS + 2 * fresh_count + (min(target, own) == _NET_CUT_OFF))
    _add_ball(summary, board, view)
    _mark_zones(planes, summary, free, fresh, seen, first_stops, mover)
    return UNDECIDED


@inner
def _start_planes(planes: Record, free: Segments) -> None:
    for word in range(LANES):
        planes[word] = 0
    for axis in range(4):
        for word in range(2):
            planes[2 * axis + word] = _PLAYABLE[axis, word] & ~free[axis][word]


@inner
def _mark_wave(planes: Record, board: Record, dots: Dots, fresh: Dots, wave: int) -> None:
    for word in range(2):
        left, plane = dots[word] & ~fresh[word], _DOT_PLANES + min(6 * wave, 8 + 2 * wave)
        if wave < 2:
            for exits in range(1, 5):
                more = where_more_bits(board.exits, word, exits)
                planes[2 * plane + word] = left & ~more
                left &= more
                plane += 1
        planes[2 * plane + word] |= left
        planes[2 * plane + 2 + word] |= dots[word] & fresh[word]


@inner
def _mark_zones(
    planes: Record,
    summary: Record,
    free: Segments,
    fresh: Dots,
    reachable: Dots,
    stops: Dots,
    mover: int,
) -> None:
    """`stops` are the fresh dots of wave 0."""
    nothing, out_of_reach = np.uint64(0), (~reachable[0], ~reachable[1])
    _, south = next_wave(free, fresh, (SOUTH_MOUTH & ~fresh[0], nothing), out_of_reach)
    _, north = next_wave(free, fresh, (nothing, NORTH_MOUTH & ~fresh[1]), out_of_reach)
    own, target = (north, south) if mover else (south, north)
    safe = threatening = own_fresh = target_fresh = neutral = 0
    for word in range(2):
        for side, zone in enumerate((own[word], target[word])):
            first = 2 * (_ZONE_PLANES + 3 * side) + word
            planes[first] = zone & ~fresh[word]
            planes[first + 2] = zone & fresh[word] & ~stops[word]
            planes[first + 4] = zone & stops[word]
        safe += count_bits(stops[word] & ~own[word] & ~target[word])
        threatening += count_bits(stops[word] & ~own[word] & target[word])
        left = fresh[word] & reachable[word]
        own_fresh += count_bits(left & own[word] & ~target[word])
        target_fresh += count_bits(left & target[word] & ~own[word])
        neutral += count_bits(left & ~own[word] & ~target[word])
    add(summary, _SAFE_ROWS + (_MANY + 1) * min(safe, _MANY) + min(threatening, _MANY))
    for which, tally in enumerate((own_fresh, target_fresh, neutral)):
        add(summary, _TALLY_ROWS + 3 * tally + which)


@inner
def _add_ball(summary: Record, board: Record, view: int) -> None:
    add(summary, _BALL_ROWS + SEEN_DOT[view, board.ball])
    for way in range(8):
        is_open = board.exits[board.ball] >> way & 1
        exits = count_bits(board.exits[board.ball + is_open * board.offsets[way]]) * is_open
        add(summary, _NEIGHBOUR_ROWS + 9 * SEEN_DIRECTION[view, way] + exits)


@inner
def add_planes(listed: Record, planes: Record, view: int) -> None:
    for word in range(LANES):
        bits = planes[word]
        while bits:
            add(listed, wide(PLANE_ROW[view, word, lowest_bit(bits)]))
            bits &= bits - np.uint64(1)


@inner
def segment_slot(view: int, dot: int, direction: int) -> int:
    return wide(_SEGMENT_ROW[view, dot, direction])


@inner
def end_slot(view: int, dot: int) -> int:
    return wide(4 * DOTS + SEEN_DOT[view, dot])
