"""A training run, kept in one folder.

A generation is many short rounds of self-play and fitting, so that what the net learns near the
end of a game soon reaches its start. Then the new net plays the best so far for its place.
"""

import time
from collections import deque
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from paperpitch.game.bounce.bots.net import Weights
from paperpitch.game.bounce.training.fitting import BATCH, Learner
from paperpitch.game.bounce.training.gate import duel
from paperpitch.game.bounce.training.samples import SAMPLE, Samples
from paperpitch.game.bounce.training.selfplay import self_play
from paperpitch.training.contract import Report
from paperpitch.training.distributing import shared_out
from paperpitch.training.folder import Folder

_GAMES_A_ROUND = 2000
_GAMES_A_JOB = 125
_ROUNDS_KEPT = 30
_PASSES = 2
"""Samples fitted for each new one."""
_GATE_NODES = 500
_AS_BYTES = np.dtype((np.void, SAMPLE.itemsize))
"""NumPy copies structured rows field by field, and plain bytes many times as fast."""


@dataclass(frozen=True)
class Plan:
    """The settings of one generation. They may change when a run is resumed."""

    games: int
    nodes: int
    rate: float
    gate_games: int


class Generation(NamedTuple):
    """A point on the learning curve."""

    number: int
    games: int
    nodes: int
    rate: float
    samples: int
    error: float
    score: float
    """Of the new net against the best so far."""
    promoted: bool
    seconds: float


class Run:
    """Opens the run in `folder`, or begins one. A kill loses at most the generation under way."""

    def __init__(self, folder: Path, seed: int, start: Weights | None) -> None:
        self._folder = Folder(folder)
        self._seed = seed
        self._learner = Learner(seed, start)
        self._best = start
        self._recent: deque[Samples] = deque(maxlen=_ROUNDS_KEPT)
        self.curve: list[Generation] = []
        with self._folder.resuming() as saved:
            if saved is not None:
                self._learner.restore(saved["learner"])
                self._best = {name: value.numpy() for name, value in saved["best"].items()} or None
                self.curve = [Generation(*row) for row in saved["curve"]]

    def advance(self, plan: Plan, executor: Executor | None, report: Report) -> Generation:
        started = time.perf_counter()
        number = len(self.curve) + 1
        rng = np.random.default_rng([self._seed, number])
        samples, error = 0, 0.0
        for done in range(0, plan.games, _GAMES_A_ROUND):
            report("Self-play", done, plan.games)
            games = min(_GAMES_A_ROUND, plan.games - done)
            # Until it has been fitted once, a new net knows less than judging by distance does.
            untaught = self._best is None and not self.curve and not done
            play = partial(self_play, None if untaught else self._learner.weights(), plan.nodes)
            parts = shared_out(executor, play, games, _GAMES_A_JOB, rng)
            fresh = [part.view(_AS_BYTES) for part in parts]
            self._recent.append(np.concatenate(fresh))
            samples += len(self._recent[-1])
            steps = -(-_PASSES * len(self._recent[-1]) // BATCH)
            draw = partial(self._batch, rng)
            if not done:
                self._learner.revive(draw())
            error += self._learner.fit(draw, steps, plan.rate) * games / plan.games

        report("Gating", 0, plan.gate_games)
        candidate, pairs = self._learner.weights(), (plan.gate_games + 1) // 2
        gate = partial(duel, candidate, self._best, _GATE_NODES)
        score = sum(shared_out(executor, gate, pairs, _GAMES_A_JOB, rng)) / (2 * pairs)
        promoted = score >= 0.5
        if promoted:
            self._best = candidate
        seconds = time.perf_counter() - started
        settings = (plan.games, plan.nodes, plan.rate)
        self.curve.append(Generation(number, *settings, samples, error, score, promoted, seconds))
        self._save()
        return self.curve[-1]

    def _batch(self, rng: np.random.Generator) -> Samples:
        sizes = np.array([len(part) for part in self._recent])
        counts = rng.multinomial(BATCH, sizes / sizes.sum())
        drawn = [
            part.take(rng.integers(len(part), size=count))
            for part, count in zip(self._recent, counts, strict=True)
        ]
        batch: Samples = np.concatenate(drawn).view(SAMPLE)
        return batch

    def _save(self) -> None:
        best = self._best or {}
        saved = {
            "learner": self._learner.state(),
            "best": {name: torch.tensor(value) for name, value in best.items()},
            "curve": [tuple(row) for row in self.curve],
        }
        self._folder.save(saved, best, [Generation._fields, *self.curve])
