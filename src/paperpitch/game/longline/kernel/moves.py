"""Which lines and kicks are legal, and whose move follows."""

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.longline.kernel.record import BOUNDARY, NET, POST, SPAN_BITS, Record
from paperpitch.game.longline.kernel.sheet import NEW_DOT, OFFSET, exits
from paperpitch.game.longline.rules.pitch import OFFSETS
from paperpitch.jit import compiled

ILLEGAL = -1
LOWEST = np.array([(bits & -bits).bit_length() - 1 for bits in range(256)], np.int8)
"""The first direction in a set of directions."""


def _across(first: int, second: int) -> int:
    """The bit of the third span, if any, that would cross the diagonal `first`."""
    turn = OFFSETS[first] + OFFSETS[second]
    return sum(
        1 << third
        for third in range(1, 8, 2)
        if first % 2 and 2 * turn + OFFSETS[third] == OFFSETS[first]
    )


_ACROSS = np.array([[_across(first, second) for second in range(8)] for first in range(8)])


@compiled
def find_stems(game: Record) -> None:
    """Rules 2 and 3. So short a line can meet itself only by turning back or crossing its first
    span, since the ball's own dot is used."""
    game.stems = 0
    firsts = exits(game, game.ball)
    while firsts:
        first = LOWEST[firsts]
        firsts &= firsts - 1
        one = game.ball + OFFSET[first]
        seconds = _onward(game, one, first)
        while seconds:
            second = LOWEST[seconds]
            seconds &= seconds - 1
            two, spans = follow(game, one, second), first | second << SPAN_BITS
            thirds = _onward(game, two, second) & ~_ACROSS[first, second]
            if game.spans == 3:
                _add_stem(game, spans, two, thirds)
                continue
            while thirds:
                third = LOWEST[thirds]
                thirds &= thirds - 1
                three = follow(game, two, third)
                _add_stem(game, spans | third << 2 * SPAN_BITS, three, _onward(game, three, third))


@compiled
def follow(game: Record, dot: int, direction: int) -> int:
    """The dot after a span of a line. In a net the ball stays put."""
    return dot if game.terrain[dot] == NET else dot + int(OFFSET[direction])


@compiled
def _onward(game: Record, dot: int, came_by: int) -> int:
    """The directions in which a line may go on. After a goal that is only the padding, 0."""
    return 1 if game.terrain[dot] == NET else exits(game, dot) & ~(1 << (came_by ^ 4))


@compiled
def _add_stem(game: Record, spans: int, end: int, last_spans: int) -> None:
    stem = game.stems
    game.stem_spans[stem] = spans
    game.stem_end[stem] = end
    game.stem_exits[stem] = last_spans
    game.stems = stem + (last_spans != 0)


@compiled
def kick(game: Record, start: int, direction: int) -> tuple[int, int]:
    """Rules 4, 5 and 7: the move, or `ILLEGAL`, and the dot on which it ends."""
    dot, move = start, 0
    for span in range(game.penalty):
        dot += OFFSET[direction]
        move |= direction << SPAN_BITS * span
        terrain = game.terrain[dot]
        if terrain == NET:
            return move, dot
        if terrain == POST and game.post_bounce and direction & 3 != 2:
            direction = 4 - direction & 7
        elif terrain in (POST, BOUNDARY):
            return ILLEGAL, dot
    if game.terrain[dot] == POST or game.kicked_from[dot] == game.series:
        return ILLEGAL, dot
    return move, dot


@compiled
def list_moves(game: Record, moves: NDArray[np.int64], ends: NDArray[np.int64]) -> int:
    """Write out the legal moves and the dots on which they end, and count them."""
    count = 0
    if game.kicking:
        for direction in range(8):
            moves[count], ends[count] = kick(game, game.ball, direction)
            count += moves[count] != ILLEGAL
        return count
    for stem in range(game.stems):
        lasts = np.int64(game.stem_exits[stem])
        while lasts:
            last = LOWEST[lasts]
            lasts &= lasts - 1
            moves[count] = game.stem_spans[stem] | last << SPAN_BITS * (game.spans - 1)
            ends[count] = follow(game, game.stem_end[stem], last)
            count += 1
    return count


@compiled
def count_kicks(game: Record) -> int:
    count = 0
    for direction in range(8):
        move, _ = kick(game, game.ball, direction)
        count += move != ILLEGAL
    return count


@compiled
def move_length(game: Record) -> int:
    length: int = game.penalty if game.kicking else game.spans
    return length


@compiled
def pass_turn(game: Record, new: int) -> None:
    """Rules 4 and 6, after a `draw` that did not score: the mover kicks, or the other draws."""
    on_used_dot = game.kicking and not new >> 2 * (game.penalty - 1) & NEW_DOT
    if not on_used_dot:
        find_stems(game)
        if game.stems:
            game.kicking = False
            game.mover = 1 - game.mover
            return
    if not game.kicking:
        game.kicking = True
        game.series += 1
    game.kicked_from[game.ball] = game.series
