"""The network in a form that can be fitted."""

from collections.abc import Callable

import numpy as np
import torch

from paperpitch.bots.nets import Weights
from paperpitch.game.cards.bots import network as net
from paperpitch.game.cards.training.selfplay import self_play
from paperpitch.training.contract import Samples
from paperpitch.training.model import Loss, Model, array_of


class Judge(Model):
    """`network.evaluate`, for PyTorch."""

    def __init__(self) -> None:
        super().__init__()
        self.factors = torch.from_numpy(net.factors())
        self.first = torch.nn.EmbeddingBag(int(self.factors.max()) + 1, net.FIRST, mode="sum")
        self.second = torch.nn.Linear(net.FIRST, net.SECOND)
        self.last = torch.nn.Linear(net.SECOND, 1)
        torch.nn.init.normal_(self.first.weight, 0.005, 0.05)

    def forward(self, active: torch.Tensor) -> torch.Tensor:
        hidden = self.first(self.factors[active].flatten(1)).relu()
        total: torch.Tensor = self.last(self.second(hidden).relu()).squeeze(1)
        return total / (1 + total * total).sqrt()

    def loss(self, samples: Samples) -> Loss:
        judged = self(torch.from_numpy(samples["active"].astype(np.int64)))
        targets = torch.from_numpy(samples["target"] * samples["facing"])
        error = torch.nn.functional.mse_loss(judged, targets)
        return Loss(error, float(error.detach()))

    def _parts(self) -> dict[str, torch.Tensor]:
        return {
            "first": self.first.weight,
            "second": self.second.weight,
            "second_bias": self.second.bias,
            "last": self.last.weight[0],
            "last_bias": self.last.bias,
        }

    def weights(self) -> Weights:
        own = {name: array_of(tensor) for name, tensor in self._parts().items()}
        return own | {"first": own["first"].astype(np.float16)}

    @torch.no_grad()
    def adopt(self, weights: Weights) -> None:
        fitting = net.Net(weights).weights
        for name, tensor in self._parts().items():
            tensor.copy_(torch.tensor(fitting[name]))


class CardsTeacher:
    def model(self) -> Model:
        return Judge()

    def shipped(self) -> Weights:
        return net.shipped().weights

    def self_play(self) -> Callable[[Weights | None, int, int, int], Samples]:
        return self_play
