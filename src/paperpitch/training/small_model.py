"""`bots.small_net` in PyTorch."""

from abc import abstractmethod

import torch
from torch import Tensor, nn

from paperpitch.bots.nets import Weights
from paperpitch.bots.small_net import FIRST, SECOND, SmallNet
from paperpitch.training.contract import Samples
from paperpitch.training.model import Loss, Model, array_of, value_loss


class SmallModel(Model):
    """Its samples have a `value` from -1 to 1. Its first output is 0."""

    def __init__(self, inputs: int, spread: float) -> None:
        super().__init__()
        self._inputs = inputs
        self.parts = nn.ParameterDict(
            {
                "first": spread * torch.randn(inputs, FIRST),
                "first_bias": torch.full((FIRST,), 0.1),
                "second": torch.randn(FIRST, SECOND) / FIRST**0.5,
                "second_bias": torch.full((SECOND,), 0.1),
                "first_out": torch.zeros(FIRST),
                "second_out": torch.zeros(SECOND),
            }
        )

    @abstractmethod
    def sums(self, samples: Samples) -> Tensor:
        """Of the first layer, without its bias."""

    def forward(self, samples: Samples) -> Tensor:
        """The value before its tanh."""
        first = (self.sums(samples) + self.parts["first_bias"]).relu()
        second = torch.addmm(self.parts["second_bias"], first, self.parts["second"]).relu()
        value: Tensor = first @ self.parts["first_out"] + second @ self.parts["second_out"]
        return value

    def loss(self, samples: Samples) -> Loss:
        return value_loss(self(samples), torch.tensor(samples["value"].copy()))

    def weights(self) -> Weights:
        return {name: array_of(value) for name, value in self.parts.items()}

    @torch.no_grad()
    def adopt(self, weights: Weights) -> None:
        fitting = SmallNet(self._inputs, weights).weights
        for name, value in self.parts.items():
            value.copy_(torch.tensor(fitting[name]))
