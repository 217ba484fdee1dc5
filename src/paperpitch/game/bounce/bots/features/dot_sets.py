"""Sets of dots on the 8×10 pitch, each held in two 64-bit words."""

import numpy as np

from paperpitch.game.bounce.kernel.board import FRESH
from paperpitch.jit.machine import Record, inner, kernel, scramble, wide
from paperpitch.jit.vectors import where_above, where_any_of

WIDTH, HEIGHT = 8, 10
ROW = WIDTH + 1
DOTS = ROW * (HEIGHT + 3)

Dots = tuple[np.uint64, np.uint64]
Segments = tuple[Dots, Dots, Dots, Dots]
"""Each segment belongs to its lower-numbered end, from which it runs along one of four axes."""
AXIS_DIRECTIONS = (2, 7, 0, 1)
AXIS_SHIFTS = (1, ROW - 1, ROW, ROW + 1)

NO_DOTS = (np.uint64(0), np.uint64(0))
_FIELD = (np.uint64((1 << 64) - (1 << ROW)), np.uint64((1 << (DOTS - ROW - 64)) - 1))


@inner
def only(dot: int) -> Dots:
    bit, low = np.uint64(1) << np.uint64(dot & 63), np.uint64(dot < 64)
    return bit * low, bit * (np.uint64(1) - low)


@inner
def fresh_dots(board: Record) -> Dots:
    return where_above(board.exits, 0, FRESH - 1), where_above(board.exits, 1, FRESH - 1)


@inner
def _leaving(board: Record, direction: int) -> Dots:
    bit = 1 << direction
    return where_any_of(board.exits, 0, bit), where_any_of(board.exits, 1, bit)


@inner
def free_segments(board: Record) -> Segments:
    one, two, three, four = AXIS_DIRECTIONS
    return _leaving(board, one), _leaving(board, two), _leaving(board, three), _leaving(board, four)


@inner
def _along(free: Dots, axis: int, dots: Dots) -> tuple[Dots, Dots]:
    """The dots one free segment up the axis from `dots`, and those one down."""
    shift, carry = np.uint64(AXIS_SHIFTS[axis]), np.uint64(64 - AXIS_SHIFTS[axis])
    low, high = dots[0] & free[0], dots[1] & free[1]
    up = low << shift, high << shift | low >> carry
    return up, ((dots[0] >> shift | dots[1] << carry) & free[0], dots[1] >> shift & free[1])


@inner
def _neighbours(free: Segments, dots: Dots) -> Dots:
    a, b = _along(free[0], 0, dots)
    c, d = _along(free[1], 1, dots)
    e, f = _along(free[2], 2, dots)
    g, h = _along(free[3], 3, dots)
    low = a[0] | b[0] | c[0] | d[0] | e[0] | f[0] | g[0] | h[0]
    return low, a[1] | b[1] | c[1] | d[1] | e[1] | f[1] | g[1] | h[1]


@inner
def next_wave(free: Segments, fresh: Dots, starts: Dots, seen: Dots) -> tuple[Dots, Dots]:
    """The dots that a turn from `starts` can step from, and the new dots that it gets to."""
    unseen = (_FIELD[0] & ~seen[0], _FIELD[1] & ~seen[1])
    bounces = starts
    while True:
        low, high = _neighbours(free, bounces)
        arrived = (low & unseen[0], high & unseen[1])
        more = (bounces[0] | arrived[0] & ~fresh[0], bounces[1] | arrived[1] & ~fresh[1])
        if more[0] == bounces[0] and more[1] == bounces[1]:
            return bounces, arrived
        bounces = more


@kernel
def live_key(board: Record) -> int:
    """A hash of all that can still matter: it leaves out what is cut off, and blind alleys.

    Positions with one key have the same turns, step for step.
    """
    free, fresh, ball = free_segments(board), fresh_dots(board), only(board.ball)
    live, _ = next_wave(free, NO_DOTS, ball, ball)
    while True:
        with_nets = (live[0] | ~_FIELD[0], live[1] | ~_FIELD[1])
        once_low = once_high = np.uint64(0)
        low, high = fresh[0] | ball[0], fresh[1] | ball[1]
        for axis in range(4):
            for way in _along(free[axis], axis, with_nets):
                low, high = low | once_low & way[0], high | once_high & way[1]
                once_low, once_high = once_low | way[0], once_high | way[1]
        if not live[0] & ~low | live[1] & ~high:
            break
        live = (live[0] & low, live[1] & high)
    key = scramble(2 * board.ball + board.mover + 1)
    for word in range(2):
        key = scramble(key ^ wide(fresh[word] & live[word]))
        for axis in range(4):
            _, lower_ends = _along(free[axis], axis, live)
            key = scramble(key ^ wide(lower_ends[word] & live[word]))
    return key
