"""What the training loop needs of a net in PyTorch, and the layers that the games share."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from paperpitch.bots.nets import Weights
from paperpitch.jit.machine import Record, kernel
from paperpitch.jit.vectors import add_rows, add_to_rows
from paperpitch.training.contract import Samples

_BLOCK = 64
_SUMS = np.dtype([("units", np.float32, _BLOCK)])


class Loss(NamedTuple):
    total: Tensor
    error: float
    """The mean squared error of the value, for the learning curve."""


class Fitted(nn.Module, ABC):
    @abstractmethod
    def loss(self, samples: Samples) -> Loss: ...

    @abstractmethod
    def weights(self) -> Weights:
        """As the engine runs them."""


class Model(Fitted):
    """A net that learns by self-play."""

    @abstractmethod
    def adopt(self, weights: Weights) -> None:
        """Weights that do not fit raise `InvalidOptions`."""

    def revive(self, samples: Samples, average: "Model") -> None:
        """Give new weights in, and none out, to units that no longer fire and so cannot learn.
        The same units of `average` get the same."""


def value_loss(raw: Tensor, target: Tensor, weight: Tensor | None = None) -> Loss:
    """For a value from -1 to 1, given before its tanh.

    tanh(x) = 2 sigmoid(2x) - 1, so this is the log loss of the winning chance.
    """
    total = nn.functional.binary_cross_entropy_with_logits(2 * raw, (target + 1) / 2, weight)
    return Loss(total, float((raw.detach().tanh() - target).square().mean()))


def array_of(tensor: Tensor) -> NDArray[Any]:
    return tensor.detach().numpy().copy()


class RowSums(nn.Module):
    """An embedding bag, for records that list `count` of their `rows`.

    Unlike PyTorch's own, it sorts no indices on the way back. The table is kept in blocks of
    columns, so that one block fits in the processor's cache.
    """

    def __init__(self, rows: int, width: int, spread: float) -> None:
        super().__init__()
        self.blocks = nn.Parameter(spread * torch.randn(width // _BLOCK, rows, _BLOCK))

    def forward(self, lists: Record) -> Tensor:
        return row_sums(self.blocks, lists)

    def table(self) -> Tensor:
        return _joined(self.blocks.detach())

    @torch.no_grad()
    def set_table(self, table: Tensor) -> None:
        self.blocks.copy_(table.view(len(table), -1, _BLOCK).transpose(0, 1))


def row_sums(blocks: Tensor, lists: Record) -> Tensor:
    return _joined(_RowSums.apply(blocks, lists))  # type: ignore[no-untyped-call]


def _joined(blocks: Tensor) -> Tensor:
    return blocks.transpose(0, 1).flatten(1)


@kernel
def _sum_rows(sums: Record, block: NDArray[np.float32], lists: Record) -> None:
    for index in range(len(lists)):
        units = sums[index].units
        add_rows(units, units, block, lists[index].rows, lists[index].count)


@kernel
def _spread_gradient(of_sums: Record, block: NDArray[np.float32], lists: Record) -> None:
    for index in range(len(lists)):
        add_to_rows(of_sums[index].units, block, lists[index].rows, lists[index].count)


class _RowSums(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, blocks: Tensor, lists: Record) -> Tensor:
        context.lists, context.shape = lists, blocks.shape
        sums = torch.zeros(len(blocks), len(lists), _BLOCK)
        for part, block in zip(sums.numpy(), blocks.detach().numpy(), strict=True):
            _sum_rows(part.view(_SUMS).ravel(), block, lists)
        return sums

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        blocks = torch.zeros(context.shape)
        for part, block in zip(gradients[0].contiguous().numpy(), blocks.numpy(), strict=True):
            _spread_gradient(part.view(_SUMS).ravel(), block, context.lists)
        return blocks, None
