"""The net in PyTorch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from paperpitch.bots.nets import Weights
from paperpitch.game.bounce.bots.features.reading import ANY_PITCH, READER, STANDARD
from paperpitch.game.bounce.bots.features.rows import ROW_LIST, ROWS, SLOTS
from paperpitch.game.bounce.bots.net import FIRST, PLAIN_RISK, POLICY, SECOND, THIRD, UNIT
from paperpitch.game.bounce.bots.weights import Net, shipped
from paperpitch.game.bounce.kernel.board import BOARD
from paperpitch.game.bounce.training.samples import LONGEST, TURNS, encode
from paperpitch.game.bounce.training.selfplay import self_play
from paperpitch.i18n.message import Message
from paperpitch.jit.machine import Record, new_record
from paperpitch.rules.errors import InvalidOptions
from paperpitch.training.contract import Samples
from paperpitch.training.model import Loss, Model, RowSums, array_of, value_loss

_VISITS_POWER = 0.4
"""A sample's weight grows as this power of its visits, since a deeper search knows more."""
_POLICY_WEIGHT = 0.04
_POLICY_TEMPERATURE = 0.06
"""In the units of a value before its tanh."""
_SATURATION = 0.97
_RISK_GAIN = 8
"""The risk has one layer of its own, which would learn too slowly at the rate of the rest."""
_OUTLOOK_RIDGE = 0.006
"""It keeps what the outlooks add to the value small."""
_IDLE = 0.002
"""A unit that fires on a smaller share of positions is started afresh."""


class ValueNet(Model):
    def __init__(self, judge: int) -> None:
        super().__init__()
        self._judge = judge
        self.first = RowSums(ROWS, FIRST, 0.02)
        shapes = {"second": (FIRST, SECOND), "third": (SECOND, THIRD), "policy": (FIRST, POLICY)}
        own = {name: torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
        for name, width in (("first", FIRST), ("second", SECOND), ("third", THIRD)):
            own[f"{name}_bias"], own[f"{name}_out"] = torch.full((width,), 0.1), torch.zeros(width)
        own |= {"policy_bias": torch.full((POLICY,), 0.1), "slots": torch.zeros(SLOTS, POLICY)}
        self.dense = nn.ParameterDict(own)
        risks = {"first_risk": FIRST, "second_risk": SECOND, "third_risk": THIRD, "risk_bias": 1}
        self.risks = nn.ParameterDict({name: torch.zeros(size) for name, size in risks.items()})
        outs = {name: torch.zeros_like(own[name]) for name in own if name.endswith("_out")}
        self.outlook = nn.ParameterDict(outs)

    def inputs(self, samples: Samples) -> tuple[Record, Tensor]:
        lists = np.empty(len(samples), ROW_LIST)
        slots = np.empty((2, np.count_nonzero(samples["turns"]) * (LONGEST + 1)), np.int64)
        board, reader = new_record(BOARD), new_record(READER)
        columns = encode(samples, self._judge, board, reader, lists, slots)
        return lists, torch.from_numpy(slots[:, :columns])

    def _layer(self, name: str, below: Tensor) -> Tensor:
        return torch.addmm(self.dense[f"{name}_bias"], below, self.dense[name]).relu_()

    def layers(self, lists: Record) -> dict[str, Tensor]:
        first = (self.first(lists) + self.dense["first_bias"]).relu_()
        second = self._layer("second", first)
        return {"first": first, "second": second, "third": self._layer("third", second)}

    def value(self, layers: dict[str, Tensor]) -> Tensor:
        """Before its tanh."""
        return torch.stack([layers[name] @ self.dense[f"{name}_out"] for name in layers]).sum(0)

    def risk(self, layers: dict[str, Tensor]) -> Tensor:
        """The log of its ratio to `PLAIN_RISK`. It reads the layers, and does not shape them."""
        parts = [layers[name].detach() @ self.risks[f"{name}_risk"] for name in layers]
        return torch.stack(parts).sum(0).add(self.risks["risk_bias"]) * _RISK_GAIN

    def outlook_loss(self, layers: dict[str, Tensor], raw: Tensor, outlooks: Tensor) -> Tensor:
        """An error that takes many turns to show, such as a liking for ground won early, hardly
        moves the labels. Outlooks show it, but are too noisy to teach every weight. So they teach a
        small addition to the value, which the net then learns from the searches that use it."""
        parts = [layers[name].detach() @ self.outlook[f"{name}_out"] for name in layers]
        foreseen, played = raw.detach() + torch.stack(parts).sum(0), ~outlooks.isnan()
        size = torch.cat(list(self.outlook.values())).square().sum()
        loss = value_loss(foreseen, outlooks.nan_to_num(), played.float())
        return loss.total + _OUTLOOK_RIDGE * size

    def turn_scores(self, first: Tensor, slots: Tensor) -> Tensor:
        """For the first layer of the samples that have turns."""
        scores = (self._layer("policy", first) @ self.dense["slots"].T).flatten()
        parts = scores.index_select(0, slots[1])
        return torch.zeros(len(first) * TURNS).index_add(0, slots[0], parts).view(-1, TURNS)

    def loss(self, samples: Samples) -> Loss:
        lists, slots = self.inputs(samples)
        layers = self.layers(lists)
        weight = torch.tensor((samples["visits"].astype(np.float32) + 1) ** _VISITS_POWER)
        target = torch.tensor(samples["value"].copy())
        weight, raw, risk = weight / weight.mean(), self.value(layers), self.risk(layers)
        total, error = value_loss(raw, target, weight)
        missed = (raw.detach().tanh() - target).abs() / PLAIN_RISK
        losses = nn.functional.poisson_nll_loss(risk, missed, reduction="none")
        total = total + (weight * losses).mean()
        total = total + self.outlook_loss(layers, raw, torch.tensor(samples["outlook"].copy()))
        teaching = np.flatnonzero(samples["turns"][:, 0])
        if len(teaching):
            absent = torch.tensor(samples["turns"][teaching] == 0) * -1e4
            values = (_SATURATION * torch.tensor(samples["turn_values"][teaching])).atanh()
            wanted = (values / _POLICY_TEMPERATURE + absent).softmax(1)
            first = layers["first"].index_select(0, torch.from_numpy(teaching))
            scores = self.turn_scores(first, slots) + absent
            total = total + _POLICY_WEIGHT * nn.functional.cross_entropy(scores, wanted)
        return Loss(total, error)

    def weights(self) -> Weights:
        own = {name: array_of(value) for name, value in self.dense.items()}
        own |= {name: _RISK_GAIN * array_of(value) for name, value in self.risks.items()}
        own |= {name: own[name] + array_of(value) for name, value in self.outlook.items()}
        own["first"] = array_of(self.first.table())
        for name in ("first", "first_bias"):
            own[name] = np.rint(own[name] * UNIT).astype(np.int16)
        return own | ({"any_pitch": np.array(True)} if self._judge == ANY_PITCH else {})

    @torch.no_grad()
    def adopt(self, weights: Weights) -> None:
        net = Net(weights)
        if net.judge != self._judge:
            raise InvalidOptions(Message("the net is of the other kind; see --kind"))
        own = {
            name: torch.tensor(value, dtype=torch.float32) for name, value in net.weights.items()
        }
        self.first.set_table(own["first"] / UNIT)
        own["first_bias"] /= UNIT
        for name, value in self.dense.items():
            value.copy_(own[name])
        for name, value in self.risks.items():
            value.copy_(own[name] / _RISK_GAIN)

    @torch.no_grad()
    def revive(self, samples: Samples, average: Model) -> None:
        assert isinstance(average, ValueNet)
        layers = self.layers(self.inputs(samples)[0])
        layers["policy"] = self._layer("policy", layers["first"])
        idle = {name: (fired > 0).float().mean(0) < _IDLE for name, fired in layers.items()}
        new = ValueNet(self._judge)
        for net in (self, average):
            net.first.set_table(torch.where(idle["first"], new.first.table(), net.first.table()))
            for name, units in idle.items():
                for part in net.dense.keys() & {name, f"{name}_bias", f"{name}_out"}:
                    net.dense[part][..., units] = new.dense[part][..., units]
            for name in layers.keys() - {"policy"}:
                net.risks[f"{name}_risk"][idle[name]] = 0
                net.outlook[f"{name}_out"][idle[name]] = 0
            net.dense["second"][idle["first"]] = net.dense["policy"][idle["first"]] = 0
            net.dense["third"][idle["second"]] = net.dense["slots"][:, idle["policy"]] = 0


@dataclass(frozen=True)
class BounceTeacher:
    sizes: Sequence[tuple[int, int]]

    @property
    def _judge(self) -> int:
        return ANY_PITCH if len(self.sizes) > 1 else STANDARD

    def model(self) -> Model:
        return ValueNet(self._judge)

    def shipped(self) -> Weights:
        return shipped(self._judge).weights

    def self_play(self) -> Callable[[Weights | None, int, int, int], Samples]:
        return partial(self_play, self.sizes)
