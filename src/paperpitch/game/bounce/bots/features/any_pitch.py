"""The inputs for a pitch of any size, which are relative to the ball and the goals. The rows are:

- each dot within four of the ball, by its wave and its number of exits, and by its zones;
- the segments of each dot within three of the ball;
- each dot in front of either goal, by its wave;
- the waves of the two nets, and how far the ball is from them and from the side;
- counts of the fresh dots that can still be reached, inside and outside the zones.
"""

import numpy as np

from paperpitch.game.bounce.bots.features.rows import (
    EXIT_CLASS,
    GOAL_IN_REACH,
    MIRRORED,
    NO_WAY_ON,
    SEEN_DIRECTION,
    TURNED,
    UNDECIDED,
    VIEWS,
    add,
)
from paperpitch.game.bounce.kernel.board import FRESH, MAX_DOTS
from paperpitch.jit.machine import Record, inner, wide
from paperpitch.rules.compass import STEPS

_SIGHT, _SIDE = 4, 9
_GOAL_SIDE, _GOAL_DEPTH, _GOAL_WAVES = 7, 4, 6
_FAR = 11
"""Greater waves of a net count as this, and a net that is cut off as one more."""
_LEAD, _DISTANCE, _MANY, _MOST_FRESH, _MOST_IN_ZONE = 20, 24, 8, 48, 20
_ENOUGH_WAVES = 7
"""Once both nets are found, dots beyond so many waves are not looked for."""

_ZONE_ROWS = 16 * _SIDE**2
_SEGMENT_ROWS = _ZONE_ROWS + 6 * _SIDE**2
_GOAL_ROWS = _SEGMENT_ROWS + 16 * (_SIDE - 2) ** 2
_NET_ROWS = _GOAL_ROWS + 2 * _GOAL_SIDE * _GOAL_DEPTH * 2 * _GOAL_WAVES
_LEAD_ROWS = _NET_ROWS + (_FAR + 2) ** 2
_PLACE_ROWS = _LEAD_ROWS + 2 * _LEAD + 1
_PROGRESS_ROWS = _PLACE_ROWS + 4 * (_DISTANCE + 1)
_FRESH_ROWS = _PROGRESS_ROWS + 2 * _LEAD + 1
_PARITY_ROWS = _FRESH_ROWS + 4 * (_MOST_FRESH + 1)
_SAFE_ROWS = _PARITY_ROWS + 8
_TALLY_ROWS = _SAFE_ROWS + (_MANY + 1) ** 2
ROWS_USED = _TALLY_ROWS + 3 * (_MOST_IN_ZONE + 1)

_END_SIGHT = 7
_END_SLOTS = 4 * _SIDE**2 + 1

_UNSEEN = 255
_OWN, _TARGET = 1, 2
WAVES = np.dtype(
    [
        ("wave", np.uint8, MAX_DOTS),
        ("zones", np.uint8, MAX_DOTS),
        ("queue", np.uint16, MAX_DOTS + 8),
        ("stops", np.uint16, MAX_DOTS + 8),  # the fresh dots, nearest first
        ("stop_count", np.int64),
        ("first_stops", np.int64),  # how many of them are in wave 0
        ("nets", np.int64, 2),  # the wave of each seat's net
    ],
    align=True,
)

_KIND = np.array(
    [6 * wave + EXIT_CLASS if wave < 2 else 8 + 2 * wave + (EXIT_CLASS == 5) for wave in range(4)],
    np.uint8,
)
_UPWARD = (2, 7, 0, 1)
SEEN_SEGMENTS = np.array(
    [
        [
            sum((exits >> SEEN_DIRECTION[view, way] & 1) << bit for bit, way in enumerate(_UPWARD))
            for exits in range(256)
        ]
        for view in VIEWS
    ],
    np.uint8,
)
"""Which of the four upward segments are free. Each view is its own inverse."""
_STEPS = np.array(STEPS)
_AXIS = np.array([_UPWARD.index(way if way in _UPWARD else way ^ 4) for way in range(8)])
_IS_UPWARD = np.array([way in _UPWARD for way in range(8)])


@inner
def describe(board: Record, view: int, waves: Record, listed: Record) -> int:
    """List the rows, unless the mover's turn decides the game."""
    mover = view & TURNED
    verdict = _spread(board, mover, waves)
    if verdict == UNDECIDED:
        _mark_zone(board, waves, mover, _OWN)
        _mark_zone(board, waves, 1 - mover, _TARGET)
        listed.count = 0
        _add_around_ball(listed, board, view, waves)
        _add_before_goals(listed, board, view, waves)
        _add_distances(listed, board, mover, waves)
        _add_counts(listed, mover, waves)
    return verdict


@inner
def _mouth(board: Record, seat: int) -> int:
    """The middle dot of the mouth of a seat's goal."""
    middle: int = board.row + board.row // 2
    return board.dots - 1 - middle if seat else middle


@inner
def _spread(board: Record, mover: int, waves: Record) -> int:
    """Give each dot its wave. The inner loop has no branch, as none could be predicted."""
    for dot in range(board.dots):
        waves.wave[dot], waves.zones[dot] = _UNSEEN, 0
    for dot in range(board.row):
        waves.wave[dot] = waves.wave[board.dots - 1 - dot] = 0
    waves.wave[board.ball], waves.queue[0] = 0, board.ball
    waves.nets[0] = waves.nets[1] = _UNSEEN
    queued, stops, done, wave = 1, 0, 0, 0
    while queued:
        taken = 0
        while taken < queued:
            start = wide(waves.queue[taken])
            taken += 1
            exits = wide(board.exits[start])
            for way in range(8):
                near = np.uint32(start + (board.offsets[way] & -(exits >> way & 1)))
                known = waves.wave[near]
                new, fresh = wide(known == _UNSEEN), wide(board.exits[near] == FRESH)
                waves.wave[near] = min(known, wave)
                waves.queue[np.uint32(queued)] = waves.stops[np.uint32(stops)] = near
                queued += new & ~fresh
                stops += new & fresh
        for seat in range(2):
            waves.nets[seat] = _net_wave(board, waves, seat)
        if wave == 0:
            if waves.nets[1 - mover] == 0:
                return GOAL_IN_REACH
            if stops == 0:
                return NO_WAY_ON
            waves.first_stops = stops
        wave = min(wave + 1, _UNSEEN - 2)
        if wave >= _ENOUGH_WAVES and max(waves.nets[0], waves.nets[1]) < _UNSEEN:
            break
        queued = stops - done
        for index in range(queued):
            waves.queue[index] = waves.stops[done + index]
        done = stops
    waves.stop_count = stops
    return UNDECIDED


@inner
def _net_wave(board: Record, waves: Record, seat: int) -> int:
    """A net is as near as its mouth, since no segment into a net is drawn in play."""
    nearest, middle = _UNSEEN, _mouth(board, seat)
    for dot in range(middle - 1, middle + 2):
        nearest = min(nearest, wide(waves.wave[dot]) + wide(board.exits[dot] == FRESH))
    return nearest


@inner
def _mark_zone(board: Record, waves: Record, seat: int, mark: int) -> None:
    queued, middle = 0, _mouth(board, seat)
    for dot in range(middle - 1, middle + 2):
        waves.zones[dot] |= mark
        waves.queue[queued] = dot
        queued += wide(board.exits[dot] != FRESH)
    while queued:
        queued -= 1
        start = wide(waves.queue[queued])
        exits = wide(board.exits[start])
        for way in range(8):
            near = np.uint32(start + (board.offsets[way] & -(exits >> way & 1)))
            on_field = (near >= board.row) & (near < board.dots - board.row)
            new = (waves.zones[near] & mark == 0) & on_field
            waves.zones[near] |= mark
            waves.queue[np.uint32(queued)] = near
            queued += wide(new & (board.exits[near] != FRESH))


@inner
def _signs(view: int) -> tuple[int, int]:
    """Which way the pitch's x and y run in a view."""
    up = -1 if view & TURNED else 1
    return -up if view & MIRRORED else up, up


@inner
def _add_around_ball(listed: Record, board: Record, view: int, waves: Record) -> None:
    (right, up), (ball_y, ball_x) = _signs(view), divmod(board.ball, board.row)
    count, last_y = np.uint32(listed.count), board.dots // board.row - 2
    for y in range(max(ball_y - _SIGHT, 1), min(ball_y + _SIGHT, last_y) + 1):
        for x in range(max(ball_x - _SIGHT, 0), min(ball_x + _SIGHT + 1, board.row)):
            dot = np.uint32(y * board.row + x)
            wave, exits, zones = waves.wave[dot], board.exits[dot], wide(waves.zones[dot])
            seen = wave != _UNSEEN
            across, ahead = right * (x - ball_x), up * (y - ball_y)
            place = _SIDE * (ahead + _SIGHT) + across + _SIGHT
            listed.rows[count] = 16 * place + _KIND[np.uint32(min(wave, 3)), exits]
            count = np.uint32(count + seen)
            listed.rows[count] = _ZONE_ROWS + 6 * place + 2 * (zones - 1) + (exits == FRESH)
            count = np.uint32(count + (seen & (zones > 0)))
            place = (_SIDE - 2) * (ahead + _SIGHT - 1) + across + _SIGHT - 1
            listed.rows[count] = _SEGMENT_ROWS + 16 * place + SEEN_SEGMENTS[view, exits]
            is_near = max(abs(across), abs(ahead)) < _SIGHT
            count = np.uint32(count + (seen & is_near & (exits != FRESH)))
    listed.count = count


@inner
def _add_before_goals(listed: Record, board: Record, view: int, waves: Record) -> None:
    """A dot's wave counts from just before its net's. A far goal has no rows."""
    (right, up), half = _signs(view), min(_GOAL_SIDE // 2, board.row // 2)
    for side in range(2):
        seat = view & TURNED ^ side
        if waves.nets[seat] >= _ENOUGH_WAVES:
            continue
        first_wave = max(waves.nets[seat] - _GOAL_WAVES + 2, 0)
        for depth in range(_GOAL_DEPTH):
            middle = _mouth(board, seat) + (-up if side else up) * depth * board.row
            for across in range(-half, half + 1):
                dot = np.uint32(middle + right * across)
                wave = min(max(waves.wave[dot] - first_wave, 0), _GOAL_WAVES - 1)
                place = (side * _GOAL_DEPTH + depth) * _GOAL_SIDE + across + _GOAL_SIDE // 2
                kind = 2 * wave + (board.exits[dot] == FRESH)
                listed.rows[listed.count] = _GOAL_ROWS + 2 * _GOAL_WAVES * place + kind
                listed.count += waves.wave[dot] != _UNSEEN


@inner
def _add_distances(listed: Record, board: Record, mover: int, waves: Record) -> None:
    own, target = waves.nets[mover], waves.nets[1 - mover]
    near_own = _FAR + 1 if own == _UNSEEN else min(own, _FAR)
    near_target = _FAR + 1 if target == _UNSEEN else min(target, _FAR)
    add(listed, _NET_ROWS + (_FAR + 2) * near_target + near_own)
    add(listed, _LEAD_ROWS + _LEAD + min(max(own - target, -_LEAD), _LEAD))
    y, x = divmod(board.ball, board.row)
    south, north = y - 1, board.dots // board.row - 2 - y
    behind, ahead = (north, south) if mover else (south, north)
    off_centre = abs(x - board.row // 2)
    for which, distance in enumerate((behind, ahead, off_centre, board.row // 2 - off_centre)):
        add(listed, _PLACE_ROWS + 4 * min(distance, _DISTANCE) + which)
    add(listed, _PROGRESS_ROWS + _LEAD + (behind - ahead) // 2)


@inner
def _add_counts(listed: Record, mover: int, waves: Record) -> None:
    cut_off = (waves.nets[mover] == _UNSEEN) + 2 * (waves.nets[1 - mover] == _UNSEEN)
    add(listed, _FRESH_ROWS + 4 * min(waves.stop_count, _MOST_FRESH) + cut_off)
    add(listed, _PARITY_ROWS + 2 * cut_off + waves.stop_count % 2)
    safe = threatening = neutral = own = target = 0
    for index in range(waves.stop_count):
        zones, at_once = waves.zones[waves.stops[index]], index < waves.first_stops
        neutral += zones == 0
        own += zones == _OWN
        target += zones == _TARGET
        safe += at_once & (zones == 0)
        threatening += at_once & (zones == _TARGET)
    add(listed, _SAFE_ROWS + (_MANY + 1) * min(safe, _MANY) + min(threatening, _MANY))
    for which, tally in enumerate((own, target, neutral)):
        add(listed, _TALLY_ROWS + 3 * min(tally, _MOST_IN_ZONE) + which)


@inner
def seen_from_ball(board: Record, view: int, dot: int) -> tuple[int, int]:
    """How far a dot is to the right of the ball, and ahead of it."""
    right, up = _signs(view)
    y, x = divmod(np.uint32(dot), np.uint32(board.row))
    ball_y, ball_x = divmod(np.uint32(board.ball), np.uint32(board.row))
    return right * (wide(x) - wide(ball_x)), up * (wide(y) - wide(ball_y))


@inner
def segment_slot(board: Record, view: int, dot: int, direction: int) -> int:
    """All the segments that are out of sight share a slot."""
    (across, ahead), way = seen_from_ball(board, view, dot), SEEN_DIRECTION[view, direction]
    if not _IS_UPWARD[way]:
        across, ahead = across + _STEPS[way, 0], ahead + _STEPS[way, 1]
    if max(abs(across), abs(ahead)) > _SIGHT:
        return _END_SLOTS - 1
    return wide(4 * (_SIDE * (ahead + _SIGHT) + across + _SIGHT) + _AXIS[way])


@inner
def end_slot(board: Record, view: int, dot: int) -> int:
    across, ahead = seen_from_ball(board, view, dot)
    across, ahead = (
        min(max(across, -_END_SIGHT), _END_SIGHT),
        min(max(ahead, -_END_SIGHT), _END_SIGHT),
    )
    return _END_SLOTS + (2 * _END_SIGHT + 1) * (ahead + _END_SIGHT) + across + _END_SIGHT
