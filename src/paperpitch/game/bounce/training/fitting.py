"""The net in PyTorch, and fitting it to samples."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from paperpitch.game.bounce.bots.features import FEATURES, ROWS
from paperpitch.game.bounce.bots.net import UNIT, Weights
from paperpitch.game.bounce.bots.vectors import HIDDEN, SECOND, add_rows
from paperpitch.game.bounce.kernel.machine import Record, kernel
from paperpitch.game.bounce.training.samples import Samples, encode

BATCH = 2048
_VISITS_POWER = 0.4
"""A sample's weight grows as this power of its visits, since a deeper search knows more."""
_WEIGHT_DECAY = 0.02
_AVERAGING = 0.995
_IDLE = 0.005
"""A unit that fires on a smaller share of positions is started afresh."""

Floats = NDArray[np.float32]


@kernel
def _sum_rows(sums: Floats, table: Floats, features: Record) -> None:
    for index in range(len(features)):
        add_rows(sums[index], sums[index], table, features[index].rows, features[index].count)


@kernel
def _spread_gradient(to_table: Floats, of_sums: Floats, features: Record) -> None:
    for index in range(len(features)):
        for active in range(features[index].count):
            row = features[index].rows[active]
            for unit in range(HIDDEN):
                to_table[row, unit] += of_sums[index, unit]


class _RowSums(torch.autograd.Function):
    """An embedding bag. Unlike PyTorch's own, it sorts no indices on the way back."""

    @staticmethod
    def forward(context: Any, table: Tensor, features: Record) -> Tensor:
        context.features = features
        sums = torch.zeros(len(features), HIDDEN)
        _sum_rows(sums.numpy(), table.detach().numpy(), features)
        return sums

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        to_table = torch.zeros(ROWS, HIDDEN)
        _spread_gradient(to_table.numpy(), gradients[0].contiguous().numpy(), context.features)
        return to_table, None


class ValueNet(nn.Module):
    """Gives the value before its tanh."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Parameter(0.02 * torch.randn(ROWS, HIDDEN))
        self.first_bias = nn.Parameter(torch.full((HIDDEN,), 0.1))
        self.second = nn.Linear(HIDDEN, SECOND)
        self.last = nn.Linear(SECOND, 1, bias=False)
        self.direct = nn.Parameter(torch.zeros(HIDDEN))

    def layers(self, features: Record) -> tuple[Tensor, Tensor]:
        sums = _RowSums.apply(self.first, features)  # type: ignore[no-untyped-call]
        first = (sums + self.first_bias).relu()
        return first, self.second(first).relu()

    def forward(self, features: Record) -> Tensor:
        first, second = self.layers(features)
        value: Tensor = self.last(second).squeeze(1) + first @ self.direct
        return value

    def weights(self) -> Weights:
        """As the engine runs it."""
        own = {name: value.numpy().copy() for name, value in self.state_dict().items()}
        return {
            "first": np.rint(own["first"] * UNIT).astype(np.int16),
            "first_bias": np.rint(own["first_bias"] * UNIT).astype(np.int16),
            "second": np.ascontiguousarray(own["second.weight"].T),
            "second_bias": own["second.bias"],
            "last": own["last.weight"][0],
            "direct": own["direct"],
        }

    def adopt(self, weights: Weights) -> None:
        own = {
            "first": weights["first"] / UNIT,
            "first_bias": weights["first_bias"] / UNIT,
            "second.weight": weights["second"].T,
            "second.bias": weights["second_bias"],
            "last.weight": weights["last"][None],
            "direct": weights["direct"],
        }
        self.load_state_dict({name: torch.tensor(value) for name, value in own.items()})


class Learner:
    """A net, its optimiser, and a running average of it, which plays better than the net itself."""

    def __init__(self, seed: int, start: Weights | None) -> None:
        torch.manual_seed(seed)
        self._net = ValueNet()
        if start is not None:
            self._net.adopt(start)
        self._average = AveragedModel(self._net, multi_avg_fn=get_ema_multi_avg_fn(_AVERAGING))  # type: ignore[no-untyped-call]
        self._optimiser = torch.optim.AdamW(
            self._net.parameters(), weight_decay=_WEIGHT_DECAY, fused=True
        )

    def fit(self, draw: Callable[[], Samples], steps: int, rate: float) -> float:
        """Take so many steps, each on a batch from `draw`, and return the mean squared error."""
        self._optimiser.param_groups[0]["lr"] = rate
        features = np.zeros(BATCH, FEATURES)
        every_other = np.arange(BATCH) % 2 == 0
        error = 0.0
        for _ in range(steps):
            batch = draw()
            encode(batch, every_other, features)
            target = torch.tensor(batch["value"].copy())
            weight = torch.tensor((batch["visits"].astype(np.float32) + 1) ** _VISITS_POWER)
            raw = self._net(features)
            # tanh(x) = 2 sigmoid(2x) - 1, so this is the log loss of the winning chance.
            loss = nn.functional.binary_cross_entropy_with_logits(
                2 * raw, (target + 1) / 2, weight / weight.mean()
            )
            self._optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            self._optimiser.step()
            self._average.update_parameters(self._net)
            error += float((raw.detach().tanh() - target).square().mean())
        return error / steps

    @torch.no_grad()
    def revive(self, samples: Samples) -> None:
        """Give new weights in, and none out, to units that no longer fire and so cannot learn."""
        features = np.zeros(len(samples), FEATURES)
        encode(samples, np.zeros(len(samples), np.bool_), features)
        first, second = (
            (fired > 0).float().mean(0) < _IDLE for fired in self._net.layers(features)
        )
        new = ValueNet()
        for net in (self._net, self._averaged):
            net.first[:, first], net.first_bias[first] = new.first[:, first], new.first_bias[first]
            net.second.weight[second], net.second.bias[second] = new.second.weight[second], 0.1
            net.second.weight[:, first] = net.direct[first] = net.last.weight[:, second] = 0

    @property
    def _averaged(self) -> ValueNet:
        averaged = self._average.module
        assert isinstance(averaged, ValueNet)
        return averaged

    def weights(self) -> Weights:
        return self._averaged.weights()

    def state(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in (self._net, self._average, self._optimiser)]

    def restore(self, state: list[dict[str, Any]]) -> None:
        self._net.load_state_dict(state[0])
        self._average.load_state_dict(state[1])
        self._optimiser.load_state_dict(state[2])
