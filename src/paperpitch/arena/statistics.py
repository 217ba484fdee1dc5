"""What a match's results show. The unit is the pair of games, since the two share an opening.

Both the interval and the sequential test rest on one likelihood ratio: how much less likely the
results are under the best-fitting distribution of pair scores that has a given mean. Unlike a
normal approximation, that stays sound when every pair ends alike.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

_HALF_CHI_SQUARED_95 = 3.841459 / 2
_BISECTIONS = 50


def elo(score: float) -> float:
    """The rating difference that expects this score; infinite for 0 and 1."""
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def expected_score(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


class Pairs:
    """A's results so far."""

    def __init__(self) -> None:
        self._weights: dict[float, float] = defaultdict(float)
        """For each mean score of a pair, how many pairs had it. A lone game is half a pair."""

    def add(self, *points: float) -> None:
        self._weights[sum(points) / len(points)] += len(points) / 2

    @property
    def games(self) -> int:
        return round(2 * sum(self._weights.values()))

    @property
    def score(self) -> float:
        return sum(mean * weight for mean, weight in self._weights.items()) / (self.games / 2)

    def interval(self) -> tuple[float, float]:
        """The scores that a likelihood-ratio test at 95% does not reject."""
        score = self.score

        def rejected(mean: float) -> bool:
            return self.evidence_against(mean) > _HALF_CHI_SQUARED_95

        low = _boundary(rejected, 0, score) if score > 0 else 0.0
        high = _boundary(rejected, 1, score) if score < 1 else 1.0
        return low, high

    def evidence_against(self, mean: float) -> float:
        """The log-likelihood lost by holding the true score to `mean`, between 0 and 1.

        That is the greatest sum of log(1 + t·(x − mean)) over the pairs x, among the Lagrange
        multipliers t that keep every term defined for any x from 0 to 1.
        """
        gaps = [(value - mean, weight) for value, weight in self._weights.items()]

        def rising(t: float) -> bool:
            return sum(weight * gap / (1 + t * gap) for gap, weight in gaps) > 0

        inside = 1 - 1e-12
        t = _boundary(rising, -inside / (1 - mean), inside / mean)
        return sum(weight * math.log1p(t * gap) for gap, weight in gaps)


def _boundary(holds: Callable[[float], bool], true_end: float, false_end: float) -> float:
    for _ in range(_BISECTIONS):
        middle = (true_end + false_end) / 2
        true_end, false_end = (middle, false_end) if holds(middle) else (true_end, middle)
    return (true_end + false_end) / 2


@dataclass(frozen=True)
class Sprt:
    """A sequential test of H0, that A is `elo0` stronger, against H1, that it is `elo1`."""

    elo0: float
    elo1: float
    error: float = 0.05
    """The chance of each wrong verdict."""

    @property
    def bound(self) -> float:
        return math.log((1 - self.error) / self.error)

    def log_likelihood_ratio(self, pairs: Pairs) -> float:
        h0, h1 = (pairs.evidence_against(expected_score(e)) for e in (self.elo0, self.elo1))
        return h0 - h1

    def verdict(self, pairs: Pairs) -> Literal["H0", "H1"] | None:
        ratio = self.log_likelihood_ratio(pairs)
        return "H1" if ratio >= self.bound else "H0" if ratio <= -self.bound else None
