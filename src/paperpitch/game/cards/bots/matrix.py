"""Zero-sum matrix games, solved exactly by the simplex method."""

import numpy as np
from numpy.typing import NDArray

from paperpitch.jit import compiled

_SHIFT = 4.0
"""Added to every payoff, as the linear program needs them all above 0."""
_TOLERANCE = 1e-9


@compiled
def solve(payoffs: NDArray[np.float32], rows: int, columns: int, mix: NDArray[np.float32]) -> float:
    """The value of `payoffs[:rows, :columns]` to the player of the rows, who wants it high.

    Payoffs lie between -3 and 3. The two players' optimal mixes go into `mix[0]` and `mix[1]`.
    The program is the column player's, "maximise sum(y) where payoffs @ y <= 1", in a condensed
    tableau; the row player's mix is its dual.
    """
    tableau = np.empty((rows + 1, columns + 1))
    # Whose variable each row and column stands for: rows count from 0, columns from `rows`.
    labels = np.empty(rows + columns, np.int64)
    for label in range(rows + columns):
        labels[label] = label
    for row in range(rows):
        for column in range(columns):
            tableau[row, column] = payoffs[row, column] + _SHIFT
        # Bounds that differ a little break the ties on which the method could cycle.
        tableau[row, columns] = 1 + 1e-8 * np.sqrt(row + 2.0)
    for column in range(columns + 1):
        tableau[rows, column] = -1.0 if column < columns else 0.0

    entering = _entering(tableau)
    while entering >= 0:
        leaving = _leaving(tableau, entering)
        _pivot(tableau, leaving, entering)
        labels[leaving], labels[rows + entering] = labels[rows + entering], labels[leaving]
        entering = _entering(tableau)

    total = tableau[rows, columns]
    for place in range(rows + columns):
        label = labels[place]
        if label < rows:
            weight = tableau[rows, place - rows] if place >= rows else 0.0
            mix[0, label] = max(weight, 0.0) / total
        else:
            weight = tableau[place, columns] if place < rows else 0.0
            mix[1, label - rows] = max(weight, 0.0) / total
    return float(1 / total - _SHIFT)


@compiled
def _entering(tableau: NDArray[np.float64]) -> int:
    """The column that improves the objective fastest, or -1 at the optimum."""
    best, steepest = -1, -_TOLERANCE
    for column in range(tableau.shape[1] - 1):
        if tableau[-1, column] < steepest:
            best, steepest = column, tableau[-1, column]
    return best


@compiled
def _leaving(tableau: NDArray[np.float64], column: int) -> int:
    best, tightest = 0, np.inf
    for row in range(tableau.shape[0] - 1):
        if tableau[row, column] > _TOLERANCE:
            bound = tableau[row, -1] / tableau[row, column]
            if bound < tightest:
                best, tightest = row, bound
    return best


@compiled
def _pivot(tableau: NDArray[np.float64], row: int, column: int) -> None:
    height, width = tableau.shape
    pivot = tableau[row, column]
    tableau[row, column] = 1.0
    for across in range(width):
        tableau[row, across] /= pivot
    for other in range(height):
        if other != row:
            factor = tableau[other, column]
            tableau[other, column] = 0.0
            for across in range(width):
                tableau[other, across] -= factor * tableau[row, across]
