"""The small neural network that judges a position: who scores next, and how soon.

It sees the board from the side that has the ball, mirrored to put the ball in the left half. Its
inputs are where each player stands given where the ball is, so the first layer is a sum of eleven
rows of one table. That table is stored as a few small ones that add up to it: see `factors`.
"""

from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperpitch.bots.nets import Weights, as_record, check_fit, read_weights, shapes_of
from paperpitch.game.cards.kernel import NONE, Position
from paperpitch.game.cards.rules.board import COLUMNS, NET_ROWS, ROWS, TEAM_SIZE
from paperpitch.jit import compiled
from paperpitch.jit.vectors import rectified_dot

FIRST, SECOND = 64, 16
"""The widths of the hidden layers."""
ACTIVE = 2 * TEAM_SIZE + 1

_SPACES = COLUMNS * ROWS
_HALF = COLUMNS // 2
_HELD, _LOOSE, _MUST_PASS = _BALL_STATES = range(3)
_BENCHED, _RETURNING, _SPOTS = _SPACES, _SPACES + 1, _SPACES + 2
_PER_BALL = 2 * _SPOTS + 1
"""Each spot of each team, then the ball itself."""
_FEATURES = len(_BALL_STATES) * ROWS * _HALF * _PER_BALL

_GRID = np.arange(_SPACES, dtype=np.int8).reshape(ROWS, COLUMNS)
_SEEN = np.array([[rows.ravel(), rows[:, ::-1].ravel()] for rows in (_GRID, _GRID[::-1])])
"""Each space as the network sees it, by the side with the ball and whether it is mirrored."""

NETWORK = np.dtype(
    [
        ("first", np.float32, (_FEATURES, FIRST)),
        ("second", np.float32, (SECOND, FIRST)),
        ("second_bias", np.float32, (SECOND,)),
        ("last", np.float32, (SECOND,)),
        ("last_bias", np.float32),
    ],
    align=True,
)
SCRATCH = np.dtype([("hidden", np.float32, (FIRST,)), ("active", np.uint32, (ACTIVE,))], align=True)
Network = Any
Scratch = Any
"""One record of `NETWORK` or of `SCRATCH`. Their fixed shapes let the compiler unroll the loops."""


@cache
def factors() -> NDArray[np.int64]:
    """For each feature, the two stored rows that add up to it.

    One is the player's place on the board, and the other his place from the ball, so that what is
    learned about one position carries over to those like it.
    """
    numbers: dict[tuple[object, ...], int] = {}
    pairs: list[tuple[tuple[object, ...], ...]] = []
    for state, ball_row, ball_column in product(_BALL_STATES, range(ROWS), range(_HALF)):
        for team, spot in product(range(2), range(_SPOTS)):
            row, column = divmod(spot, COLUMNS)
            offset = (row - ball_row, column - ball_column) if spot < _SPACES else (spot, ball_row)
            pairs.append(((team, spot), (state == _LOOSE, team, row in NET_ROWS, *offset)))
        pairs.append((("ball", state), ("ball", state, ball_row, ball_column)))
    return np.array([[numbers.setdefault(key, len(numbers)) for key in pair] for pair in pairs])


class Net:
    """Weights that have been seen to fit."""

    def __init__(self, weights: Weights) -> None:
        stored = {"first": (int(factors().max()) + 1, FIRST), "last_bias": (1,)}
        check_fit(weights, shapes_of(NETWORK) | stored)
        self.weights = weights

    def __reduce__(self) -> tuple[Any, ...]:
        return Net, (self.weights,)

    @cached_property
    def record(self) -> Network:
        first = self.weights["first"].astype(np.float32)[factors()].sum(axis=1)
        last_bias = self.weights["last_bias"].reshape(())
        return as_record({**self.weights, "first": first, "last_bias": last_bias}, NETWORK)


@cache
def shipped() -> Net:
    return Net(read_weights(Path(__file__).with_name("weights.npz")))


@compiled
def list_features(position: Position, active: NDArray[np.uint32]) -> None:
    side, mirrored = position.side, int(position.ball % COLUMNS >= _HALF)
    state = _MUST_PASS if position.must_pass else _LOOSE if position.holder == NONE else _HELD
    row, column = divmod(_SEEN[side, mirrored, position.ball], COLUMNS)
    base = ((state * ROWS + row) * _HALF + column) * _PER_BALL
    for team in range(2):
        seat = team ^ side
        for player in range(TEAM_SIZE):
            space = position.spaces[seat, player]
            if space == NONE:
                spot = _RETURNING if position.placing == seat else _BENCHED
            else:
                spot = _SEEN[side, mirrored, space]
            active[team * TEAM_SIZE + player] = base + team * _SPOTS + spot
    active[ACTIVE - 1] = base + _PER_BALL - 1


@compiled
def evaluate(network: Network, position: Position, scratch: Scratch) -> float:
    """From -1 to 1, for seat 0."""
    hidden, zero = scratch.hidden, np.float32(0)
    list_features(position, scratch.active)
    for unit in range(FIRST):
        hidden[unit] = zero
    for index in range(ACTIVE):
        feature = scratch.active[index]
        for unit in range(FIRST):
            hidden[unit] += network.first[feature, unit]
    total = network.last_bias
    for neuron in range(SECOND):
        level = network.second_bias[neuron] + rectified_dot(hidden, network.second[neuron])
        total += network.last[neuron] * max(level, zero)
    # An S-curve like tanh, at a fraction of its cost.
    value = total / np.sqrt(np.float32(1) + total * total)
    return float(-value if position.side else value)
