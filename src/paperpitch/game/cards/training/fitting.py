"""The network in a form that can be fitted."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from paperpitch.game.cards.bots import network as net


class Model(torch.nn.Module):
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

    def weights(self) -> dict[str, Any]:
        tensors = {
            "first": self.first.weight.half(),
            "second": self.second.weight,
            "second_bias": self.second.bias,
            "last": self.last.weight[0],
            "last_bias": self.last.bias,
        }
        return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def loss(model: Model, samples: NDArray[Any]) -> torch.Tensor:
    judged = model(torch.from_numpy(samples["active"].astype(np.int64)))
    targets = torch.from_numpy(samples["target"] * samples["facing"])
    return torch.nn.functional.mse_loss(judged, targets)
