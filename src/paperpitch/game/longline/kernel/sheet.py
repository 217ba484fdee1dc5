"""Drawing on the sheet, and rubbing out."""

import numpy as np

from paperpitch.game.longline.kernel.record import (
    BOUNDARY,
    DOTS,
    FIELD,
    NET,
    POST,
    SPAN_BITS,
    Record,
)
from paperpitch.game.longline.rules.pitch import OFFSETS, ROW
from paperpitch.jit import compiled

OFFSET = np.array(OFFSETS)
NEW_DOT, NEW_DIAGONAL = 1, 2
"""What a span added to the sheet. `draw` returns these two bits for each span, the first lowest."""


@compiled
def fresh_sheet(game: Record) -> None:
    for dot in range(DOTS):
        game.used[dot] = game.crossing[dot] = game.kicked_from[dot] = 0
        if game.terrain[dot] == FIELD:
            game.barred[dot] = 0
            for direction in range(8):
                terrain = game.terrain[dot + OFFSET[direction]]
                game.barred[dot] |= (terrain in (BOUNDARY, POST)) << direction
    game.series = 0
    _toggle_dot(game, game.centre)


@compiled
def exits(game: Record, dot: int) -> int:
    """Rule 2: a bit for each direction in which a line may leave a dot of the field."""
    directions: int = game.directions & ~(game.barred[dot] | game.crossing[dot])
    return directions


@compiled
def defender(net: int) -> int:
    return 0 if net < ROW else 1


@compiled
def draw(game: Record, move: int, length: int) -> int:
    """Move the ball along a line or kick. Returns what was new, which `erase` needs."""
    dot, new = game.ball, 0
    for span in range(length):
        direction = move >> SPAN_BITS * span & 7
        start, dot = dot, dot + OFFSET[direction]
        if game.terrain[dot] == NET:
            break
        if game.terrain[dot] == FIELD and not game.used[dot]:
            _toggle_dot(game, dot)
            new |= NEW_DOT << 2 * span
        if direction & 1 and not _has_diagonal(game, start, direction):
            _toggle_diagonal(game, start, direction)
            new |= NEW_DIAGONAL << 2 * span
    game.ball = dot
    return new


@compiled
def erase(game: Record, start: int, move: int, new: int) -> None:
    """Take back the last `draw`, which began at `start`."""
    game.ball = dot = start
    while new:
        direction = move & 7
        if new & NEW_DIAGONAL:
            _toggle_diagonal(game, dot, direction)
        dot += OFFSET[direction]
        if new & NEW_DOT:
            _toggle_dot(game, dot)
        move >>= SPAN_BITS
        new >>= 2


@compiled
def _toggle_dot(game: Record, dot: int) -> None:
    game.used[dot] ^= 1
    for direction in range(8):
        game.barred[dot - OFFSET[direction]] ^= 1 << direction


@compiled
def _has_diagonal(game: Record, start: int, direction: int) -> bool:
    return bool(game.crossing[start + OFFSET[direction - 1]] >> (direction + 2 & 7) & 1)


@compiled
def _toggle_diagonal(game: Record, start: int, direction: int) -> None:
    """A diagonal parts the two other corners of its cell."""
    game.crossing[start + OFFSET[direction - 1]] ^= 1 << (direction + 2 & 7)
    game.crossing[start + OFFSET[direction + 1 & 7]] ^= 1 << (direction - 2 & 7)
