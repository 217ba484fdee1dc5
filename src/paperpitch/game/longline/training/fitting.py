"""The net in PyTorch."""

from collections.abc import Callable

import torch
from torch import Tensor

from paperpitch.bots.nets import Weights
from paperpitch.game.longline.bots.features import ROWS
from paperpitch.game.longline.bots.judgement import shipped
from paperpitch.game.longline.training.selfplay import self_play
from paperpitch.training.contract import Samples
from paperpitch.training.model import Model, row_sums
from paperpitch.training.small_model import SmallModel


class Correction(SmallModel):
    """What the net gives is added to the rule of thumb."""

    def __init__(self) -> None:
        super().__init__(ROWS, 0.05)

    def sums(self, samples: Samples) -> Tensor:
        return row_sums(self.parts["first"][None], samples)

    def forward(self, samples: Samples) -> Tensor:
        return super().forward(samples) + torch.tensor(samples["thumb"].copy())


class LongLineTeacher:
    def model(self) -> Model:
        return Correction()

    def shipped(self) -> Weights:
        return shipped().weights

    def self_play(self) -> Callable[[Weights | None, int, int, int], Samples]:
        return self_play
