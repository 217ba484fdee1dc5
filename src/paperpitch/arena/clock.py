"""A game clock: so many seconds for a whole game, and more with each move."""

import math
from typing import NamedTuple, Self

from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import InvalidOptions

_MOST_SECONDS = 86_400
_MOVES_AHEAD = 20


class Clock(NamedTuple):
    left: tuple[float, float]
    """Seconds, by seat."""
    increment: float

    @classmethod
    def from_text(cls, text: str) -> Self:
        """`10+0.1` is ten seconds a side, and a tenth more after each move."""
        base, plus, increment = str(text).partition("+")
        try:
            seconds, more = float(base), float(increment) if plus else 0.0
        except ValueError:
            seconds = more = math.nan
        if not (0 < seconds <= _MOST_SECONDS and 0 <= more <= _MOST_SECONDS):
            raise InvalidOptions(
                Message(
                    "a clock is seconds for the game and for each move, as in 10+0.1, not {text}",
                    text=quoted(text),
                )
            )
        return cls((seconds, seconds), more)

    def after(self, seat: int, seconds: float) -> Self:
        left = list(self.left)
        left[seat] += self.increment - seconds
        return self._replace(left=(left[0], left[1]))

    def allotment(self, seat: int) -> float:
        """What a built-in bot takes for one move."""
        left = self.left[seat]
        return min(left / _MOVES_AHEAD + 0.8 * self.increment, left / 3)
