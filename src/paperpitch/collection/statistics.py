"""How far a share of points can be trusted."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def interval(points: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws make it a little wider than it need be."""
    share, spread = points / games, _Z**2 / games
    margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    low, high = ((share + spread / 2 + side * margin) / (1 + spread) for side in (-1, 1))
    return max(low, 0.0), min(high, 1.0)


def differ(one: tuple[float, int], other: tuple[float, int], looks: int = 1) -> bool:
    """Whether two (points, games) differ at the 5% level, when so many such pairs are looked at."""
    pooled = (one[0] + other[0]) / (one[1] + other[1])
    error = math.sqrt(pooled * (1 - pooled) * (1 / one[1] + 1 / other[1]))
    gap = abs(one[0] / one[1] - other[0] / other[1])
    return gap > error * NormalDist().inv_cdf(1 - 0.025 / looks)
