"""A small value net that Long Line and Paperball share: two ReLU layers over a game's inputs."""

from functools import cached_property
from typing import Any

import numpy as np

from paperpitch.bots.nets import Weights, as_record, check_fit, shapes_of
from paperpitch.jit.machine import Record, kernel, lowest_bit
from paperpitch.jit.vectors import add_scaled_rows, rectified_dot, where_above

FIRST, SECOND = 64, 32
LAYERS = np.dtype(
    [("first", np.float32, FIRST), ("second", np.float32, SECOND), ("firing", np.uint16, FIRST)],
    align=True,
)
"""Room to work in."""


def layout(inputs: int) -> np.dtype[np.void]:
    return np.dtype(
        [
            ("first", np.float32, (inputs, FIRST)),
            ("first_bias", np.float32, FIRST),
            ("second", np.float32, (FIRST, SECOND)),
            ("second_bias", np.float32, SECOND),
            ("first_out", np.float32, FIRST),
            ("second_out", np.float32, SECOND),
        ],
        align=True,
    )


class SmallNet:
    """Weights that have been seen to fit. Without any, every output is 0."""

    def __init__(self, inputs: int, weights: Weights | None) -> None:
        self._inputs, shapes = inputs, shapes_of(layout(inputs))
        if weights is None:
            weights = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
        check_fit(weights, shapes)
        self.weights = weights

    def __reduce__(self) -> tuple[Any, ...]:
        return SmallNet, (self._inputs, self.weights)

    @cached_property
    def record(self) -> Record:
        return as_record(self.weights, layout(self._inputs))


@kernel
def output(net: Record, layers: Record) -> float:
    """Before any tanh, once `layers.first` has the first layer's sums."""
    bits, count = where_above(layers.first, 0, 0), 0
    while bits:
        layers.firing[np.uint32(count)] = lowest_bit(bits)
        bits &= bits - np.uint64(1)
        count += 1
    add_scaled_rows(layers.second, net.second_bias, net.second, layers.firing, layers.first, count)
    total = rectified_dot(layers.first, net.first_out)
    return float(total + rectified_dot(layers.second, net.second_out))
