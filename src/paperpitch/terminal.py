"""How a game is typed and told in a terminal: the `NOTATION` of its `terminal` module.

All of it is ASCII, for any console.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, cast

from paperpitch import registry
from paperpitch.rules.contract import State

_POINTS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_DIGITS = dict(zip((*_POINTS, "up", "right", "down", "left"), "012345670246", strict=True))
COMPASS = """\
7 0 1      nw  n  ne
6 O 2  or   w  O  e
5 4 3      sw  s  se"""


class Notation(NamedTuple):
    """The defaults suit any game whose moves can be listed."""

    guide: Callable[[int], str] = lambda seat: "Type a move as the list of moves spells it."
    """For the player in that seat."""
    read: Callable[[list[str], State], str] = lambda words, state: _as_listed(words, state)
    """The move that some typed words stand for. The rules judge it."""
    board: Callable[[State, int], str] = lambda state, seat: str(state)
    news: Callable[[State, int], list[str]] = lambda state, seat: []
    """What the board does not show: what has just happened, and what is due."""


def notation_of(game: str) -> Notation | None:
    """None for a game that cannot be played in a terminal."""
    if module := registry.module(game, "terminal"):
        return cast(Notation, module.NOTATION)
    return Notation() if registry.rules(game).discrete else None


def words_in(typed: str) -> list[str]:
    return re.findall(r"[^\s,:]+", typed.lower())


def compass_digits(words: list[str]) -> str:
    return "".join(_DIGITS.get(word, word) for word in words)


def goal_of(seat: int) -> str:
    return f"You attack the {'bottom' if seat else 'top'}. O is the ball, and # the border."


def _as_listed(words: list[str], state: State) -> str:
    listed = (move for seat in state.to_move for move in state.legal_moves(seat))
    return next((move for move in listed if words_in(move) == words), ":".join(words))
