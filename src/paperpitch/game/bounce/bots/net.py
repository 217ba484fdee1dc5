"""The value net for the 8×10 pitch: summed rows, two ReLU layers and a tanh."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.bots.features import (
    FEATURES,
    GOAL_IN_REACH,
    NO_WAY_ON,
    ROWS,
    add_waves,
    read_board,
    toggle_turn,
)
from paperpitch.game.bounce.bots.values import SCORES_NOW, STUCK
from paperpitch.game.bounce.bots.vectors import HIDDEN, SECOND, add_rows, multiply
from paperpitch.game.bounce.kernel.machine import Record, kernel, new_record
from paperpitch.jit import compiled

UNIT = 256
"""The first layer is 16-bit integers, in which this is 1.0. A sum must stay within ±128."""

Weights = Mapping[str, NDArray[Any]]

_WEIGHTS = [
    ("first", np.int16, (ROWS, HIDDEN)),
    ("first_bias", np.int16, HIDDEN),
    ("second", np.float32, (HIDDEN, SECOND)),
    ("second_bias", np.float32, SECOND),
    ("last", np.float32, SECOND),
    ("direct", np.float32, HIDDEN),  # or quiet positions, in which no second unit fires, all tie
]
NET = np.dtype(
    [
        *_WEIGHTS,
        ("segments", np.int16, HIDDEN),  # the bias and the rows of the prepared position's segments
        ("sums", np.int16, HIDDEN),
        ("hidden", np.float32, HIDDEN),
        ("product", np.float32, SECOND),
        ("features", FEATURES),
    ],
    align=True,
)


def load_weights(path: Path) -> Weights:
    with np.load(path) as stored:
        return dict(stored)


@cache
def shipped_weights() -> Weights:
    return load_weights(Path(__file__).with_name("net.npz"))


def new_net(weights: Weights | None) -> Record:
    net = new_record(NET)
    if weights is not None:
        for name, _, _ in _WEIGHTS:
            net[name] = weights[name]
    return net


@kernel
def prepare(net: Record, board: Record) -> None:
    """Do the work that all the mover's turns share."""
    read_board(net.features, board.exits, 1 - board.mover)
    # At the kick-off no segment touches the ball's dot yet, but every turn will.
    net.features.fresh[board.ball >> 6] &= ~(np.uint64(1) << np.uint64(board.ball & 63))
    add_rows(net.segments, net.first_bias, net.first, net.features.rows, net.features.count)


@kernel
def value_after(net: Record, board: Record, walk: Record) -> float:
    """The value for the opponent of the walk's turn, which is on the prepared board."""
    features, opponent = net.features, 1 - board.mover
    toggle_turn(features, board.ball, walk.path, walk.length, opponent)
    verdict = add_waves(features, board.exits, board.ball, opponent)
    if verdict == GOAL_IN_REACH:
        value = SCORES_NOW
    elif verdict == NO_WAY_ON:
        value = STUCK
    else:
        add_rows(net.sums, net.segments, net.first, features.rows, features.count)
        value = _upper_layers(net)
    toggle_turn(features, board.ball, walk.path, walk.length, opponent)
    return value


@compiled(_nrt=False, fastmath=True)
def _upper_layers(net: Record) -> float:
    total = np.float32(0)
    for unit in range(HIDDEN):
        net.hidden[unit] = np.float32(max(net.sums[unit], np.int16(0))) * np.float32(1 / UNIT)
        total += net.hidden[unit] * net.direct[unit]
    multiply(net.product, net.hidden, net.second)
    for unit in range(SECOND):
        total += max(net.product[unit] + net.second_bias[unit], np.float32(0)) * net.last[unit]
    return math.tanh(total)
