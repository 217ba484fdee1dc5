"""Fitting a net to samples."""

import copy
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
import torch

from paperpitch.training.contract import Samples
from paperpitch.training.model import Fitted

Net = TypeVar("Net", bound=Fitted)

_WEIGHT_DECAY = 0.02
_WARM_UP = 100
"""Steps over which the rate rises, while the optimiser has seen too few gradients to judge by."""
_AVERAGED_STEPS = 200
_BETWEEN_AVERAGES = 4


class Learner(Generic[Net]):
    """A net, its optimiser, and a running average of it, which plays better than the net itself."""

    def __init__(self, net: Net) -> None:
        self.net, self.average = net, copy.deepcopy(net)
        self._optimiser = torch.optim.AdamW(
            net.parameters(), weight_decay=_WEIGHT_DECAY, fused=True
        )
        self._steps = 0

    def fit(self, draw: Callable[[], Samples], steps: int, rate: float) -> float:
        """Take so many steps, each on a batch from `draw`, and return the mean error."""
        # Gradients that fade towards zero would otherwise be many times slower to work with.
        torch.set_flush_denormal(True)
        error = 0.0
        for left in reversed(range(steps)):
            self._steps += 1
            self._optimiser.param_groups[0]["lr"] = rate * min(self._steps / _WARM_UP, 1)
            loss = self.net.loss(draw())
            self._optimiser.zero_grad()
            torch.autograd.backward(loss.total)
            self._optimiser.step()
            error += loss.error
            if left % _BETWEEN_AVERAGES == 0:
                self._update_average()
        torch.set_flush_denormal(False)
        return error / steps

    @torch.no_grad()
    def _update_average(self) -> None:
        share = min(_BETWEEN_AVERAGES / min(self._steps / 10, _AVERAGED_STEPS), 1.0)
        for mean, now in zip(self.average.parameters(), self.net.parameters(), strict=True):
            mean.lerp_(now, share)

    def state(self) -> dict[str, Any]:
        return {
            "net": self.net.state_dict(),
            "average": self.average.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "steps": self._steps,
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Parameters that the net has gained since come last, and keep their first values."""
        self.net.load_state_dict(self.net.state_dict() | state["net"])
        self.average.load_state_dict(self.average.state_dict() | state["average"])
        groups = self._optimiser.state_dict()["param_groups"]
        self._optimiser.load_state_dict(state["optimiser"] | {"param_groups": groups})
        self._steps = state["steps"]


class ReplayBuffer:
    """The latest samples. They are held as plain bytes, which NumPy copies many times as fast as
    it copies records."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._added = capacity, 0
        self._layout: np.dtype[Any] = np.dtype(np.void)
        self._kept: Samples = np.empty(0)

    def add(self, samples: Samples) -> None:
        as_bytes = np.dtype((np.void, samples.itemsize))
        if not self._added:
            self._layout, self._kept = samples.dtype, np.empty(self._capacity, as_bytes)
        places = (self._added + np.arange(len(samples))) % self._capacity
        self._kept[places] = samples.view(as_bytes)
        self._added += len(samples)

    def draw(self, count: int, rng: np.random.Generator) -> Samples:
        places = rng.integers(min(self._added, self._capacity), size=count)
        return self._kept.take(places).view(self._layout)
