"""The training loop of every game. A run is kept in one folder.

A generation is many short rounds of self-play and fitting, so that what the net learns near the
end of a game soon reaches its start. Then the new net plays the best so far for its place.
"""

import math
import time
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from paperpitch.bots.nets import Weights
from paperpitch.training.contract import Generation, Plan, Recipe, Report
from paperpitch.training.distributing import shared_out
from paperpitch.training.folder import Folder
from paperpitch.training.gate import duel
from paperpitch.training.learner import Learner, ReplayBuffer

_LAST_RATE = 0.02
"""As a share of the first."""
_LAST_REVIVAL = 0.7
"""A unit that starts afresh later in a run has no time to learn."""


class Run:
    """Opens the run in `folder`, or begins one. A kill loses at most the generation under way."""

    def __init__(
        self, name: str, recipe: Recipe, folder: Path, seed: int, start: Weights | None
    ) -> None:
        torch.manual_seed(seed)
        self._name, self._recipe, self._seed = f"{recipe.game} {name}", recipe, seed
        self._teacher = recipe.teacher()
        net = self._teacher.model()
        if start is not None:
            net.adopt(start)
        self._learner, self._buffer = Learner(net), ReplayBuffer(recipe.window)
        self._best = None if start is None else net.weights()
        self._folder = Folder(folder)
        self.curve: list[Generation] = []
        with self._folder.resuming() as saved:
            if saved is not None:
                self._resume(saved)

    def _resume(self, saved: dict[str, Any]) -> None:
        if "name" not in saved and self._recipe.upgrade:
            saved = self._recipe.upgrade(saved)
            self._learner.net.adopt(saved["current"])
            self._learner.average.adopt(saved["average"])
        elif saved["name"] == self._name:
            self._learner.restore(saved["learner"])
        else:
            raise KeyError(self._name)
        self._best = {name: np.asarray(value) for name, value in saved["best"].items()} or None
        self.curve = [Generation(*row) for row in saved["curve"]]

    def advance(self, plan: Plan, executor: Executor | None, report: Report) -> Generation:
        started, number = time.perf_counter(), len(self.curve) + 1
        rng = np.random.default_rng([self._seed, number])
        samples, error = self._learn(plan, executor, report, rng)
        report("Gating", 0, plan.gate_games)
        candidate = self._learner.average.weights()
        score = self._score(candidate, plan, executor, rng)
        if score >= 0.5:
            self._best = candidate
        settings = (plan.games, plan.nodes, _rate(plan, len(self.curve)))
        seconds = time.perf_counter() - started
        self.curve.append(
            Generation(number, *settings, samples, error, score, score >= 0.5, seconds)
        )
        self._save(candidate)
        return self.curve[-1]

    def _learn(
        self, plan: Plan, executor: Executor | None, report: Report, rng: np.random.Generator
    ) -> tuple[int, float]:
        """The number of new samples, and the mean error."""
        recipe, learner, samples, error = self._recipe, self._learner, 0, 0.0
        draw = partial(self._buffer.draw, recipe.batch, rng)
        for number, done in enumerate(range(0, plan.games, recipe.games_a_round)):
            report("Self-play", done, plan.games)
            games, fresh = min(recipe.games_a_round, plan.games - done), 0
            untaught = self._best is None and number < recipe.untaught_rounds
            weights = None if untaught else learner.average.weights()
            play = partial(self._teacher.self_play(), weights, plan.nodes)
            for part in shared_out(executor, play, games, recipe.games_a_job, rng):
                self._buffer.add(part)
                fresh += len(part)
            if not done and len(self.curve) < _LAST_REVIVAL * plan.generations:
                torch.manual_seed(rng.integers(1 << 48))
                learner.net.revive(draw(), learner.average)
            steps = math.ceil(recipe.passes * fresh / recipe.batch)
            rate = _rate(plan, len(self.curve) + done / plan.games)
            error += learner.fit(draw, steps, rate) * games / plan.games
            samples += fresh
        return samples, error

    def _score(
        self, candidate: Weights, plan: Plan, executor: Executor | None, rng: np.random.Generator
    ) -> float:
        """A run's first net has only itself to draw with."""
        if self._best is None:
            return 0.5
        recipe, pairs = self._recipe, (plan.gate_games + 1) // 2
        gate = partial(duel, recipe.start, recipe.gate_nodes, (candidate, self._best))
        return sum(shared_out(executor, gate, pairs, recipe.games_a_job, rng)) / (2 * pairs)

    def _save(self, latest: Weights) -> None:
        best = self._best or latest
        saved = {
            "name": self._name,
            "learner": self._learner.state(),
            "best": {name: torch.tensor(value) for name, value in best.items()},
            "curve": [tuple(row) for row in self.curve],
        }
        self._folder.save(
            saved, {"best": best, "latest": latest}, [Generation._fields, *self.curve]
        )


def _rate(plan: Plan, generations_done: float) -> float:
    return plan.rate * (1 - (1 - _LAST_RATE) * generations_done / plan.generations)
