"""What a search has learned of the net's errors, which recur among positions that are alike.

Turns that end on one dot are alike in three ways: they follow the same stops, by whatever paths,
or leave the same lines around the ball, or draw the same segments. Threads share the table with no
lock, since an update that is lost does no harm.
"""

import math

import numpy as np

from paperpitch.game.bounce.kernel.board import FRESH
from paperpitch.jit.machine import Record, inner, scramble

CORRECTION = np.dtype([("surprise", np.float32), ("weight", np.float32), ("key", np.int64)])
CORRECTIONS = 1 << 14

_SHARES = (0.55, 0.45, 0.25)
"""How much of a remembered surprise comes again, for each way of being alike. They are a
least-squares fit to the errors that searches met."""
_FIRST_WEIGHT, _MOST_WEIGHT = 2.0, 64.0
_LEAST_RISK = 0.03
_FOLD = 1_000_003


@inner
def stops_key(board: Record) -> int:
    """A hash of the dots on which turns have ended."""
    key = 0
    for dot in range(board.dots):
        key = _FOLD * key + (board.exits[dot] == FRESH)
    return key


@inner
def _keys(board: Record, node: Record, edge: Record) -> tuple[int, int, int]:
    around = here = scramble(2 * board.ball + board.mover + 1)
    for way in range(8):
        is_open = board.exits[board.ball] >> way & 1
        around = _FOLD * around + board.exits[board.ball + is_open * board.offsets[way]]
    return scramble(here ^ node.stops), scramble(around), scramble(here ^ edge.key)


@inner
def correction(table: Record, board: Record, node: Record, edge: Record, risk: float) -> float:
    """What to add to the net's value of the node's edge, which is drawn on the board."""
    keys, surprise = _keys(board, node, edge), 0.0
    for way in range(len(keys)):
        surprise += _SHARES[way] * _recalled(table, keys[way])
    return surprise * (risk + _LEAST_RISK)


@inner
def _recalled(table: Record, key: int) -> float:
    entry = table[key & (CORRECTIONS - 1)]
    return np.float64(entry.surprise) if entry.key == key else 0.0


@inner
def remember(table: Record, board: Record, node: Record, edge: Record, error: float) -> None:
    """The edge that is drawn on the board has proved better by `error` than the net said."""
    surprise, weight = error / (edge.risk + _LEAST_RISK), math.sqrt(min(edge.visits, _MOST_WEIGHT))
    for key in _keys(board, node, edge):
        entry = table[key & (CORRECTIONS - 1)]
        if entry.key != key:
            entry.key, entry.surprise, entry.weight = key, 0.0, _FIRST_WEIGHT
        total = entry.weight + weight
        entry.surprise += (surprise - entry.surprise) * weight / total
        entry.weight = min(total, _MOST_WEIGHT)
