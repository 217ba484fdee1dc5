"""The net's inputs: which rows of its first layer to add up for a position.

The net sees the pitch turned so that the mover attacks north, and mirrored so that the ball is in
the west half. Lines of three spans and of four have rows of their own. The rows are:

- each dot on which a legal line ends, and how many lines there are;
- each used or boundary dot within five of the ball, and each drawn diagonal within four;
- where the ball is from the sides, the gates and their posts, and the way round the old lines;
- how far the next line or series of kicks can get, and the length of a kick.
"""

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.longline.kernel.record import BOUNDARY, DOTS, NET, POST, Record
from paperpitch.game.longline.rules.pitch import ROW
from paperpitch.jit.machine import inner, lowest_bit, wide
from paperpitch.jit.vectors import where_any_of
from paperpitch.rules.compass import STEPS

END_SIGHT = 4
_END_SIDE, _DOT_SIGHT, _DOT_SIDE, _CELL_SIDE = 9, 5, 11, 8
_SCALES = (16, 16, 16, 16, 17, 20, 24, 24, 32, 14, 8, 9)
"""How many rows each of the summary's numbers has."""

_DOT_ROWS = _END_SIDE**2
_CELL_ROWS = _DOT_ROWS + _DOT_SIDE**2
_SUMMARY_ROWS = _CELL_ROWS + _CELL_SIDE**2
_FIRSTS = tuple(int(first) for first in _SUMMARY_ROWS + np.cumsum((0, *_SCALES)))
_A_VARIANT = _FIRSTS[-1]
ROWS = 2 * _A_VARIANT
MOST_ACTIVE = 256
ROW_LIST = np.dtype([("count", np.int64), ("rows", np.uint16, MOST_ACTIVE)], align=True)


def _seen(side: int, first: int) -> NDArray[np.uint16]:
    """The row of each place of a square window, by view."""
    grid = np.arange(side * side, dtype=np.uint16).reshape(side, side)
    views = [grid, grid[::-1, ::-1], grid[:, ::-1], grid[::-1]]
    return np.asarray(first + np.array(views).reshape(4, -1), np.uint16)


_END_ROW, _DOT_ROW = _seen(_END_SIDE, 0), _seen(_DOT_SIDE, _DOT_ROWS)
_CELL_ROW = _seen(_CELL_SIDE, _CELL_ROWS)
END_OFFSET = np.array([y * ROW + x for y in range(-4, 5) for x in range(-4, 5)])
"""From the ball to each place of the window of ends."""
_AROUND = np.array(
    [
        sum(
            1 << (y + 1) * _END_SIDE + x + 1 for way, (x, y) in enumerate(STEPS) if exits >> way & 1
        )
        for exits in range(256)
    ],
    np.uint64,
)
_OUTLINE_BIT = BOUNDARY & POST

Places = tuple[np.uint64, np.uint64]
"""A bit for each place of a window, row by row from the south."""


@inner
def _placed(places: Places, bits: np.uint64, shift: int) -> Places:
    """With `bits` added from the place `shift` on."""
    low = np.uint64(shift < 64)
    over = (bits >> np.uint64(1)) >> np.uint64(63 - shift & 63)
    moved = bits << np.uint64(shift & 63)
    return places[0] | moved * low, places[1] | (over if low else moved)


@inner
def line_ends(game: Record) -> Places:
    """The dots on which the legal lines end."""
    ends = (np.uint64(0), np.uint64(0))
    corner = game.ball - (END_SIGHT - 1) * (ROW + 1)
    for stem in range(game.stems):
        end = game.stem_end[stem]
        in_net = game.terrain[end] == NET
        around = np.uint64(1 << _END_SIDE + 1) if in_net else _AROUND[game.stem_exits[stem]]
        ends = _placed(ends, around, (end - corner >> 6) * _END_SIDE + (end - corner & 63))
    return ends


@inner
def _window_row(bits: np.uint64, first: int, side: int) -> np.uint64:
    moved = bits >> np.uint64(first) if first >= 0 else bits << np.uint64(-first)
    return moved & np.uint64((1 << side) - 1)


@inner
def _add_places(listed: Record, places: Places, rows: NDArray[np.uint16], first: int) -> None:
    count = np.uint32(listed.count)
    for word in range(2):
        bits = places[word]
        while bits:
            listed.rows[count] = first + rows[64 * word + lowest_bit(bits) & 127]
            bits &= bits - np.uint64(1)
            count = np.uint32(count + 1)
    listed.count = count


@inner
def describe(listed: Record, game: Record, ends: Places, way: int, gain: int, bits: int) -> None:
    """`way` is the ball's worth and `gain` what the next move adds to it, in half spans. `bits` is
    the size of the mover's choice, in quarters of a bit."""
    y, x = game.ball >> 6, game.ball & 63
    half_height, half_width = (game.centre >> 6) - 1, game.centre & 63
    view = game.mover + 2 * ((x > half_width) != (game.mover == 1))
    first, nothing = _A_VARIANT * (game.spans - 3), (np.uint64(0), np.uint64(0))
    dots = cells = nothing
    for row in range(max(y - _DOT_SIGHT, 0), min(y + _DOT_SIGHT + 1, DOTS // ROW)):
        taken = where_any_of(game.used, row, 1) | where_any_of(game.terrain, row, _OUTLINE_BIT)
        taken = _window_row(taken, x - _DOT_SIGHT, _DOT_SIDE)
        dots = _placed(dots, taken, (row - y + _DOT_SIGHT) * _DOT_SIDE)
    for row in range(max(y - _CELL_SIDE // 2, 0), min(y + _CELL_SIDE // 2, DOTS // ROW)):
        crossed = where_any_of(game.crossing, row, 1 << 7) >> np.uint64(1)
        crossed |= where_any_of(game.crossing, row, 1 << 1)
        crossed = _window_row(crossed, x - _CELL_SIDE // 2, _CELL_SIDE)
        cells = _placed(cells, crossed, (row - y + _CELL_SIDE // 2) * _CELL_SIDE)
    listed.count = 0
    _add_places(listed, ends, _END_ROW[view], first)
    _add_places(listed, dots, _DOT_ROW[view], first)
    _add_places(listed, cells if game.spans == 3 else nothing, _CELL_ROW[view], first)
    ahead = y - 1 if game.mover else 2 * half_height + 1 - y
    behind, off_centre = 2 * half_height - ahead, abs(x - half_width)
    summary = (
        ahead,
        behind,
        half_width - off_centre,
        off_centre - game.gate // 2 + 4,
        8 * way // (2 * half_height + 4) + 8,
        (way - behind + ahead) // 2 + 10,
        0 if game.kicking else max(gain + 10, 1),
        max(gain // 3 + 6, 1) if game.kicking else 0,
        0 if game.kicking else max(bits - 2, 1),
        game.penalty,
        half_height // 4,
        min(ahead // game.penalty, 2) + 3 * min(behind // game.penalty, 2),
    )
    for index in range(len(_SCALES)):
        step = wide(summary[index])
        listed.rows[listed.count] = first + _FIRSTS[index] + min(max(step, 0), _SCALES[index] - 1)
        listed.count += 1
