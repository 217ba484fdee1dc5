"""Glicko-2, by the steps of Mark Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Sequence
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

_SCALE = 173.7178  # 400 / ln 10
_TAU = 0.5
_TOLERANCE = 0.000001
_WIDEST = 350.0
PROVISIONAL_ABOVE = 110.0


class Rating(NamedTuple):
    rating: float = 1500.0
    deviation: float = _WIDEST
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE


def rested(player: Rating, periods: float) -> Rating:
    """After so many rating periods without a game."""
    deviation = hypot(player.deviation, _SCALE * player.volatility * sqrt(max(periods, 0)))
    return player._replace(deviation=min(deviation, _WIDEST))


def periods_until_provisional(player: Rating) -> float:
    return (PROVISIONAL_ABOVE**2 - player.deviation**2) / (_SCALE * player.volatility) ** 2


def updated(player: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """After one rating period's games. Each is an opponent, and a score of 1, 0.5 or 0."""
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-weight * (player.rating - opponent.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    phi = player.deviation / _SCALE
    volatility = _volatility(player.volatility, phi**2 + 1 / information, surprise / information)
    phi = 1 / sqrt(1 / (phi**2 + volatility**2) + information)
    return Rating(
        player.rating + _SCALE * phi**2 * surprise, min(_SCALE * phi, _WIDEST), volatility
    )


def _volatility(before: float, variance: float, delta: float) -> float:
    """Step 5, the Illinois algorithm. `variance` is the paper's phi squared plus v."""
    start = log(before**2)

    def f(x: float) -> float:
        total = variance + exp(x)
        return exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / _TAU**2

    a = start
    if delta**2 > variance:
        b = log(delta**2 - variance)
    else:
        b = start - _TAU
        while f(b) < 0:
            b -= _TAU
    at_a, at_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return exp(a / 2)
