"""The net's inputs for an 8×10 position: a list of rows of its first layer to add up.

The pitch is turned so that the mover attacks north. A dot's *wave* is the fewest turn ends on the
way to it, so the mover can reach wave 0 in this turn. The rows are:

- each drawn segment;
- each dot that can still be reached, by its wave and its number of exits;
- the ball's dot, and the number of exits of each dot next to it;
- the waves of the two nets, or that they are cut off;
- how many fresh dots can still be reached, which decides a game with both nets cut off;
- each dot from which a net is in reach, and counts of the fresh dots that are and are not such.

Waves are spread over sets of dots held in two 64-bit words.
"""

import numpy as np

from paperpitch.game.bounce.kernel.board import FRESH, empty_exits
from paperpitch.game.bounce.kernel.machine import Record, count_bits, kernel, lowest_bit, wide

WIDTH, HEIGHT = 8, 10
ROW = WIDTH + 1
DOTS = ROW * (HEIGHT + 3)
EMPTY = empty_exits(WIDTH, HEIGHT)

Dots = tuple[np.uint64, np.uint64]

# Each segment belongs to its lower-numbered end, from which it runs along one of four axes.
_AXIS_DIRECTIONS = (2, 7, 0, 1)
_AXIS_SHIFTS = (1, ROW - 1, ROW, ROW + 1)
_AXIS_OF = np.array([2, 3, 0, 1, 2, 3, 0, 1])

_LAST_WAVE = 5
_NET_CUT_OFF = 8
_KINDS = 20
_MOST_FRESH = 65
_MANY = 8

_SEGMENT_ROWS = 0
_DOT_ROWS = _SEGMENT_ROWS + 4 * DOTS
_BALL_ROWS = _DOT_ROWS + _KINDS * DOTS
_NEIGHBOUR_ROWS = _BALL_ROWS + DOTS
_NET_ROWS = _NEIGHBOUR_ROWS + 8 * 9
_FRESH_ROWS = _NET_ROWS + (_NET_CUT_OFF + 1) ** 2
_DANGER_ROWS = _FRESH_ROWS + 2 * (_MOST_FRESH + 1)
_SAFE_ROWS = _DANGER_ROWS + 6 * DOTS
_TALLY_ROWS = _SAFE_ROWS + (_MANY + 1) ** 2
ROWS = _TALLY_ROWS + 3 * (_MOST_FRESH + 1)
MOST_ACTIVE = 640

GOAL_IN_REACH, NO_WAY_ON, UNDECIDED = 0, 1, 2

FEATURES = np.dtype(
    [
        ("free", np.uint64, (4, 2)),  # by axis, the dots whose segment can still be drawn
        ("fresh", np.uint64, 2),
        ("count", np.int64),
        ("rows", np.uint16, MOST_ACTIVE),
    ],
    align=True,
)


def _kind(wave: int, exits: int) -> int:
    """Near the ball the number of exits matters; further off, only whether a dot is fresh."""
    if wave < 2:
        return 6 * wave + (5 if exits == FRESH else min(max(exits.bit_count(), 1), 5) - 1)
    return 12 + 2 * (wave - 2) + (exits == FRESH)


_KIND = np.array([[_kind(w, e) for e in range(256)] for w in range(_LAST_WAVE + 1)], np.uint8)

# A net is as near as the three dots of its mouth, since no segment into a net is drawn in play.
_SOUTH_MOUTH = np.uint64(7 << (ROW + WIDTH // 2 - 1))
_NORTH_MOUTH = np.uint64(7 << (DOTS - 2 * ROW + WIDTH // 2 - 1 - 64))
_PLAYABLE = np.packbits(
    [np.pad(EMPTY >> direction & 1, (0, 128 - DOTS)) for direction in _AXIS_DIRECTIONS],
    axis=1,
    bitorder="little",
).view("<i8")
_FIELD = (np.uint64((1 << 64) - (1 << ROW)), np.uint64((1 << (DOTS - ROW - 64)) - 1))


@kernel
def read_board(features: Record, exits: Record, mover: int) -> None:
    """Start afresh from a board's exits, with a row for each drawn segment."""
    features.count = 0
    for word in range(2):
        east = north_west = north = north_east = fresh = 0
        for dot in range(64 * word, min(64 * word + 64, DOTS)):
            ways, bit = wide(exits[dot]), dot & 63
            east |= (ways >> _AXIS_DIRECTIONS[0] & 1) << bit
            north_west |= (ways >> _AXIS_DIRECTIONS[1] & 1) << bit
            north |= (ways >> _AXIS_DIRECTIONS[2] & 1) << bit
            north_east |= (ways >> _AXIS_DIRECTIONS[3] & 1) << bit
            fresh |= wide(ways == FRESH) << bit
        features.fresh[word] = fresh
        for axis, free in enumerate((east, north_west, north, north_east)):
            features.free[axis, word] = free
            drawn = _PLAYABLE[axis, word] & ~free
            while drawn:
                _add(features, _segment_row(64 * word + lowest_bit(drawn), axis, mover))
                drawn &= drawn - 1


@kernel
def toggle_turn(features: Record, end: int, path: Record, length: int, mover: int) -> None:
    """Draw, or erase again, a turn that led to `end`, and start the rows afresh with its own."""
    features.count = 0
    features.fresh[end >> 6] ^= np.uint64(1) << np.uint64(end & 63)
    for index in range(length - 1, -1, -1):
        direction = path[index]
        axis = _AXIS_OF[direction]
        upward = direction == _AXIS_DIRECTIONS[axis]
        start = end - _AXIS_SHIFTS[axis] if upward else end + _AXIS_SHIFTS[axis]
        low = min(start, end)
        features.free[axis, low >> 6] ^= np.uint64(1) << np.uint64(low & 63)
        _add(features, _segment_row(low, axis, mover))
        end = start


@kernel
def add_waves(features: Record, exits: Record, ball: int, mover: int) -> int:
    """Add every row that depends on the ball, unless the mover's turn decides the game."""
    bit = np.uint64(1) << np.uint64(ball & 63)
    seen = (bit, np.uint64(0)) if ball < 64 else (np.uint64(0), bit)
    stops = first_stops = seen
    south = north = _NET_CUT_OFF
    wave = fresh_count = 0
    while stops[0] | stops[1]:
        bounces, arrived = _next_wave(features, stops, seen)
        if south == _NET_CUT_OFF and bounces[0] & _SOUTH_MOUTH:
            south = min(wave, _NET_CUT_OFF - 1)
        if north == _NET_CUT_OFF and bounces[1] & _NORTH_MOUTH:
            north = min(wave, _NET_CUT_OFF - 1)
        stops = (arrived[0] & features.fresh[0], arrived[1] & features.fresh[1])
        if wave == 0 and (south if mover else north) == 0:
            return GOAL_IN_REACH
        if wave == 0 and not stops[0] | stops[1]:
            return NO_WAY_ON
        if wave == 0:
            first_stops = stops
        _add_dots(features, exits, arrived, min(wave, _LAST_WAVE), mover)
        seen = (seen[0] | arrived[0], seen[1] | arrived[1])
        fresh_count += count_bits(stops[0]) + count_bits(stops[1])
        wave += 1
    target, own = (south, north) if mover else (north, south)
    _add(features, _NET_ROWS + target * (_NET_CUT_OFF + 1) + own)
    _add(features, _FRESH_ROWS + 2 * fresh_count + (min(target, own) == _NET_CUT_OFF))
    _add_ball(features, exits, ball, mover)
    _add_dangers(features, seen, first_stops, mover)
    return UNDECIDED


@kernel
def _add_dangers(features: Record, reachable: Dots, stops: Dots, mover: int) -> None:
    """Rows for the dots from which a net is in reach. `stops` are wave 0's fresh dots."""
    nothing, fresh = np.uint64(0), (features.fresh[0], features.fresh[1])
    out_of_reach = (~reachable[0], ~reachable[1])
    _, south = _next_wave(features, (_SOUTH_MOUTH & ~fresh[0], nothing), out_of_reach)
    _, north = _next_wave(features, (nothing, _NORTH_MOUTH & ~fresh[1]), out_of_reach)
    own, target = (north, south) if mover else (south, north)
    safe = threatening = own_fresh = target_fresh = neutral = 0
    for word in range(2):
        for side, zone in enumerate((own[word], target[word])):
            while zone:
                bit = np.uint64(lowest_bit(zone))
                zone &= zone - np.uint64(1)
                kind = 3 * side + wide(fresh[word] >> bit & 1) + wide(stops[word] >> bit & 1)
                _add(features, _DANGER_ROWS + 6 * _turned(64 * word + wide(bit), mover) + kind)
        safe += count_bits(stops[word] & ~own[word] & ~target[word])
        threatening += count_bits(stops[word] & ~own[word] & target[word])
        left = fresh[word] & reachable[word]
        own_fresh += count_bits(left & own[word] & ~target[word])
        target_fresh += count_bits(left & target[word] & ~own[word])
        neutral += count_bits(left & ~own[word] & ~target[word])
    _add(features, _SAFE_ROWS + (_MANY + 1) * min(safe, _MANY) + min(threatening, _MANY))
    for which, tally in enumerate((own_fresh, target_fresh, neutral)):
        _add(features, _TALLY_ROWS + 3 * tally + which)


@kernel
def _next_wave(features: Record, starts: Dots, seen: Dots) -> tuple[Dots, Dots]:
    """The dots that a turn from `starts` can step from, and the new dots that it gets to."""
    unseen = (_FIELD[0] & ~seen[0], _FIELD[1] & ~seen[1])
    bounces = starts
    while True:
        low, high = _neighbours(features, bounces)
        arrived = (low & unseen[0], high & unseen[1])
        more = (
            bounces[0] | arrived[0] & ~features.fresh[0],
            bounces[1] | arrived[1] & ~features.fresh[1],
        )
        if more[0] == bounces[0] and more[1] == bounces[1]:
            return bounces, arrived
        bounces = more


@kernel
def _neighbours(features: Record, dots: Dots) -> Dots:
    low = high = np.uint64(0)
    for axis in range(4):
        shift, carry = np.uint64(_AXIS_SHIFTS[axis]), np.uint64(64 - _AXIS_SHIFTS[axis])
        free_low, free_high = features.free[axis, 0], features.free[axis, 1]
        up_low, up_high = dots[0] & free_low, dots[1] & free_high
        low |= up_low << shift | (dots[0] >> shift | dots[1] << carry) & free_low
        high |= up_high << shift | up_low >> carry | dots[1] >> shift & free_high
    return low, high


@kernel
def _add_dots(features: Record, exits: Record, dots: Dots, wave: int, mover: int) -> None:
    count = np.uint32(features.count)
    for word in range(2):
        bits = dots[word]
        while bits:
            dot = (64 * word + lowest_bit(bits)) & 127
            bits &= bits - np.uint64(1)
            features.rows[count] = (
                _DOT_ROWS + _KINDS * _turned(dot, mover) + _KIND[wave, exits[dot]]
            )
            count = np.uint32(count + 1)
    features.count = count


@kernel
def _add_ball(features: Record, exits: Record, ball: int, mover: int) -> None:
    _add(features, _BALL_ROWS + _turned(ball, mover))
    for axis in range(4):
        for way, sign in ((_AXIS_DIRECTIONS[axis], 1), (_AXIS_DIRECTIONS[axis] ^ 4, -1)):
            ways = count_bits(exits[ball + sign * _AXIS_SHIFTS[axis]]) * (exits[ball] >> way & 1)
            _add(features, _NEIGHBOUR_ROWS + 9 * (way ^ 4 * mover) + ways)


@kernel
def _segment_row(low: int, axis: int, mover: int) -> int:
    return _SEGMENT_ROWS + 4 * _turned(low + mover * _AXIS_SHIFTS[axis], mover) + axis


@kernel
def _turned(dot: int, mover: int) -> int:
    return DOTS - 1 - dot if mover else dot


@kernel
def _add(features: Record, row: int) -> None:
    features.rows[features.count] = row
    features.count += 1
