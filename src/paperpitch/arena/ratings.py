"""Elo ratings for a field of players, fitted to all their games at once (Bradley and Terry)."""

import math

import numpy as np
from numpy.typing import NDArray

_ELO_A_LOGIT = 400 / math.log(10)
_NORMAL_95 = 1.959964
_MOST_STEPS = 200


def ratings(points: NDArray[np.float64]) -> tuple[list[float], list[float]]:
    """Each rating above the field's mean, and half the width of its 95% interval.

    `points[i, j]` is what i scored against j. Each player is given one more drawn game, spread
    over the others, so that winning or losing every game has a finite rating.
    """
    count = len(points)
    points = points + (1 - np.eye(count)) / 2 / (count - 1)
    games, strengths = points + points.T, np.zeros(count)
    for _ in range(_MOST_STEPS):
        expected = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        variances = games * expected * (1 - expected)
        # Only differences are known, and the pseudo-inverse is the one that keeps the mean at 0.
        covariance = np.linalg.pinv(np.diag(variances.sum(axis=1)) - variances, 1e-12)
        step = covariance @ (points - games * expected).sum(axis=1)
        longest = np.abs(step).max()
        if longest < 1e-9:
            break
        strengths += step / max(longest, 1)
    margins = _NORMAL_95 * np.sqrt(np.diag(covariance))
    return (_ELO_A_LOGIT * strengths).tolist(), (_ELO_A_LOGIT * margins).tolist()
