"""The net in PyTorch."""

from collections.abc import Callable

import torch
from torch import Tensor

from paperpitch.bots.nets import Weights
from paperpitch.game.paperball.bots.judgement import INPUTS, shipped
from paperpitch.game.paperball.training.selfplay import self_play
from paperpitch.training.contract import Samples
from paperpitch.training.model import Model
from paperpitch.training.small_model import SmallModel


class Glance(SmallModel):
    def __init__(self) -> None:
        super().__init__(INPUTS, 0.1)

    def sums(self, samples: Samples) -> Tensor:
        features = torch.tensor(samples["features"].copy()).float()
        corks = torch.tensor(samples["corks"].copy())[:, None]
        sums: Tensor = torch.hstack([features * ~corks, features * corks]) @ self.parts["first"]
        return sums


class PaperballTeacher:
    def model(self) -> Model:
        return Glance()

    def shipped(self) -> Weights:
        return shipped().weights

    def self_play(self) -> Callable[[Weights | None, int, int, int], Samples]:
        return self_play
