"""Learn how people of each rating play Paper Soccer, from files of their games on the 8×10 pitch.

    python -m paperpitch.game.bounce.training.imitation people.npz FILE [FILE ...]

A game needs both players' ratings. The step net learns from most of the games, and the weighing
from the rest, on which the step net is no surer than it will be in use.
"""

import argparse
import math
import random
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from paperpitch.bots.nets import Weights, as_record, write_weights
from paperpitch.game.bounce.bots.people.features import POSITION_ROWS, STEP_ROWS
from paperpitch.game.bounce.bots.people.steps import CONTEXT, LAST, STEP, STEP_NET, likely_turns
from paperpitch.game.bounce.bots.people.weighing import FACTS, SHAPES, TURNS, Weigher
from paperpitch.game.bounce.training.rated_games import (
    RatedGame,
    decisions,
    rated_games,
    step_samples,
)
from paperpitch.training.contract import Samples
from paperpitch.training.learner import Learner, ReplayBuffer
from paperpitch.training.model import Fitted, Loss, RowSums, array_of

_HELD_OUT = 0.09
_LAST_TURNS, _OTHER_TURNS = 20, 0.3
"""The weighing learns from so many last turns of each game, and from this share of the others."""
_DROPOUT = 0.15
_BATCH, _STAGES = 1024, 20

_WEIGHING = np.dtype([("facts", np.float32, (TURNS, FACTS)), ("chosen", np.int64)])
_NO_TURN = -1e4


def _choice_loss(scores: Tensor, samples: Samples) -> Loss:
    total = nn.functional.cross_entropy(scores, torch.tensor(samples["chosen"].copy()))
    return Loss(total, float(total.detach()))


class StepNet(Fitted):
    def __init__(self) -> None:
        super().__init__()
        self.position, self.step = (
            RowSums(POSITION_ROWS, CONTEXT, 0.03),
            RowSums(STEP_ROWS, STEP, 0.1),
        )
        self.position_bias = nn.Parameter(torch.full((CONTEXT,), 0.1))
        self.context, self.last = nn.Linear(CONTEXT, 8 * STEP), nn.Linear(STEP, LAST)
        self.out = nn.Linear(LAST, 1, bias=False)

    def loss(self, samples: Samples) -> Loss:
        inputs = samples["inputs"]
        steps = inputs["steps"].ravel()
        legal = np.flatnonzero(steps["count"])
        hidden = (self.position(inputs["position"]) + self.position_bias).relu()
        contexts = self.context(nn.functional.dropout(hidden, _DROPOUT)).view(-1, STEP)
        places = torch.from_numpy(legal)
        sums = contexts.index_select(0, places) + self.step(steps.take(legal))
        found = self.out(self.last(sums.relu()).relu()).squeeze(1)
        scores = torch.full((len(steps),), _NO_TURN).index_copy(0, places, found)
        return _choice_loss(scores.view(-1, 8), samples)

    def weights(self) -> Weights:
        parts = {
            "position": self.position.table(),
            "position_bias": self.position_bias,
            "context": self.context.weight.T,
            "context_bias": self.context.bias,
            "step": self.step.table(),
            "last": self.last.weight,
            "last_bias": self.last.bias,
            "out": self.out.weight[0],
        }
        return {name: array_of(part).astype(np.float16) for name, part in parts.items()}


class Weighing(Fitted):
    def __init__(self) -> None:
        super().__init__()
        own = {name: 0.2 * torch.randn(shape) for name, shape in SHAPES.items()}
        self.parts = nn.ParameterDict(own | {"weight": 0 * own["weight"]})

    def loss(self, samples: Samples) -> Loss:
        facts = torch.tensor(samples["facts"].copy())
        hidden = (facts.clamp(min=-20) @ self.parts["facts"] + self.parts["facts_bias"]).relu()
        return _choice_loss(facts[..., 0] + hidden @ self.parts["weight"], samples)

    def weights(self) -> Weights:
        return {name: array_of(part) for name, part in self.parts.items()}


def fitted(net: Fitted, samples: Samples, passes: float, rate: float, seed: int) -> Weights:
    learner, buffer = Learner(net), ReplayBuffer(len(samples))
    buffer.add(samples)
    draw = partial(buffer.draw, _BATCH, np.random.default_rng(seed))
    steps = math.ceil(passes * len(samples) / _BATCH / _STAGES)
    for stage in range(_STAGES):
        loss = learner.fit(draw, steps, rate * (1 - stage / _STAGES))
    print(f"{type(net).__name__}: {len(samples):,} samples, log loss {loss:.4f}", flush=True)
    return learner.average.weights()


def weighing_samples(steps: Weights, games: list[RatedGame], rng: random.Random) -> Samples:
    """A turn that is not among the likeliest says nothing of how to weigh those."""
    net, weigher, samples = as_record(steps, STEP_NET), Weigher(), []
    for game in games:
        for state, rating, played in decisions(game):
            if game.record.turns - state.turns > _LAST_TURNS and rng.random() > _OTHER_TURNS:
                continue
            turns = likely_turns(net, state, rating, TURNS)
            reached = [state.play(turn).drawn for turn in turns]
            if (drawn := state.play(played).drawn) in reached:
                facts = np.zeros((TURNS, FACTS), np.float32)
                facts[:, 0] = _NO_TURN
                facts[: len(turns)] = weigher.facts(state, rating, turns)
                samples.append((facts, reached.index(drawn)))
    return np.array(samples, _WEIGHING)


def learn(games: list[RatedGame], passes: float, seed: int) -> Weights:
    rng = random.Random(seed)
    torch.manual_seed(seed)
    games, held_out = rng.sample(games, len(games)), math.ceil(_HELD_OUT * len(games))
    steps = fitted(StepNet(), step_samples(games[held_out:]), passes, 0.004, seed)
    samples = weighing_samples(steps, games[:held_out], rng)
    return {**steps, **fitted(Weighing(), samples, 8 * passes, 0.01, seed)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--passes", type=float, default=6, help="over the steps")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.out.suffix != ".npz":
        parser.error(f"the first name is the .npz file to write, not {given.out}")
    games = rated_games(given.files)
    if len(games) < 2:
        parser.error("the files have too few rated games on the 8×10 pitch")
    write_weights(learn(games, given.passes, given.seed), given.out)


if __name__ == "__main__":
    main()
