"""What a position is worth at a glance: the chance of scoring soon, less that of conceding."""

import math
from functools import cache
from pathlib import Path

import numpy as np

from paperpitch.bots.nets import Weights, read_weights
from paperpitch.bots.small_net import LAYERS, SmallNet, output
from paperpitch.game.paperball.bots.features import FEATURES, describe, flicker_of
from paperpitch.game.paperball.physics.desk import Records
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.jit.machine import Record, kernel, new_record
from paperpitch.jit.vectors import add_scaled_rows

INPUTS = 2 * FEATURES
"""Paper and corks have weights of their own in the first layer."""
_EVERY_ROW = np.arange(FEATURES, dtype=np.uint16)


@cache
def shipped() -> SmallNet:
    return SmallNet(INPUTS, read_weights(Path(__file__).with_name("net.npz")))


def net_from(weights: Weights | None) -> SmallNet:
    return shipped() if weights is None else SmallNet(INPUTS, weights)


def values(net: SmallNet, before: Records, after: Records, seat: int) -> Records:
    """For `seat`: 1 if it has scored since `before`, -1 if it has conceded, or else an estimate.

    `before` has one position, or one for each.
    """
    found, row = np.empty(len(after)), np.empty(FEATURES, np.float32)
    _judge(net.record, new_record(LAYERS), row, before, after, found)
    return -found if seat else found


def features(positions: Records) -> Records:
    rows = np.empty((len(positions), FEATURES), np.float32)
    _describe_each(positions, rows)
    return rows


@kernel
def _describe_each(positions: Records, rows: Records) -> None:
    for number in range(len(positions)):
        describe(positions[number], rows[number])


@kernel
def _judge(
    net: Record, layers: Record, row: Records, before: Records, after: Records, found: Records
) -> None:
    """For seat 0."""
    for number in range(len(after)):
        position, earlier = after[number], before[min(number, len(before) - 1)].score
        found[number] = position.score[0] - earlier[0] - position.score[1] + earlier[1]
        if found[number] == 0 and position.phase != Phase.OVER:
            describe(position, row)
            table = net.first[FEATURES * int(position.corks) :]
            add_scaled_rows(layers.first, net.first_bias, table, _EVERY_ROW, row, FEATURES)
            found[number] = math.tanh(output(net, layers)) * (1 - 2 * flicker_of(position))
