"""A training run, kept in one folder. A generation is rounds of self-play and fitting."""

import time
from collections import deque
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from paperpitch.game.cards.training.fitting import Model, loss
from paperpitch.game.cards.training.selfplay import self_play
from paperpitch.training.contract import Report
from paperpitch.training.distributing import shared_out
from paperpitch.training.folder import Folder

_ROUNDS = 13
_POSITIONS_A_ROUND, _POSITIONS_A_JOB = 8000, 1000
_ROUNDS_KEPT = 25
_BATCH, _BATCHES_A_ROUND = 512, 120
_LAST_RATE = 0.02
"""As a share of the first."""


@dataclass(frozen=True)
class Plan:
    generations: int
    """The rate falls evenly over so many."""
    rate: float


class Generation(NamedTuple):
    """A point on the learning curve."""

    number: int
    positions: int
    error: float
    """On positions that had not yet been fitted."""
    seconds: float


class Run:
    """Opens the run in `folder`, or begins one. A kill loses at most the generation under way."""

    def __init__(self, folder: Path, seed: int) -> None:
        torch.manual_seed(seed)
        self._folder, self._seed, self._model = Folder(folder), seed, Model()
        self._optimiser = torch.optim.AdamW(self._model.parameters(), weight_decay=0.02, fused=True)
        self._recent: deque[NDArray[Any]] = deque(maxlen=_ROUNDS_KEPT)
        self.curve: list[Generation] = []
        with self._folder.resuming() as saved:
            if saved is not None:
                self._model.load_state_dict(saved["cards"])
                self._optimiser.load_state_dict(saved["optimiser"])
                self.curve = [Generation(*row) for row in saved["curve"]]

    def advance(self, plan: Plan, executor: Executor | None, report: Report) -> Generation:
        started, done = time.perf_counter(), len(self.curve)
        rng, error = np.random.default_rng([self._seed, done]), 0.0
        for number in range(_ROUNDS):
            report("Self-play", number, _ROUNDS)
            progress = (done + number / _ROUNDS) / plan.generations
            self._optimiser.param_groups[0]["lr"] = plan.rate * (1 - (1 - _LAST_RATE) * progress)
            error += self._round(executor, rng) / _ROUNDS
        seconds = time.perf_counter() - started
        self.curve.append(Generation(done + 1, _ROUNDS * _POSITIONS_A_ROUND, error, seconds))
        saved = {
            "cards": self._model.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "curve": [tuple(row) for row in self.curve],
        }
        self._folder.save(saved, self._model.weights(), [Generation._fields, *self.curve])
        return self.curve[-1]

    def _round(self, executor: Executor | None, rng: np.random.Generator) -> float:
        play = partial(self_play, self._model.weights())
        parts = shared_out(executor, play, _POSITIONS_A_ROUND, _POSITIONS_A_JOB, rng)
        self._recent.append(np.concatenate(list(parts)))
        with torch.no_grad():
            error = float(loss(self._model, self._recent[-1]).sqrt())
        samples = np.concatenate(self._recent)
        for _ in range(_BATCHES_A_ROUND):
            self._optimiser.zero_grad()
            torch.autograd.backward(loss(self._model, rng.choice(samples, _BATCH)))
            self._optimiser.step()
        return error
