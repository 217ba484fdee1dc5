"""Fit the weights of the Paperball bots' judgement to self-play, and rewrite their module.

    python -m paperpitch.game.paperball.training.fitting --flicks 20000

A position's target is 1 or -1 as its flicker scores or concedes next, discounted for each flick
that this takes, and blended with the present weights' opinion of the positions on the way there.
"""

import argparse
import random
from itertools import pairwise
from pathlib import Path
from typing import cast

import numpy as np

from paperpitch.bots import bot
from paperpitch.game.paperball.bots import judgement, weights
from paperpitch.game.paperball.kernel import POSITION, position_of
from paperpitch.game.paperball.physics.desk import Records
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.rules import new

DISCOUNT = 0.96
BLEND = 0.8  # the lambda of TD(lambda)
RIDGE = 1.0
NODES = 150


def self_play(pieces: str, flicks: int, rng: random.Random) -> tuple[Records, Records]:
    """Positions, each with its target for seat 0."""
    positions: list[Records] = []
    targets: list[float] = []
    while len(positions) < flicks:
        state = new(
            "paperball",
            pieces=pieces,
            ending="timed",
            team_size=rng.choice((3, 4, 5, 5)),
            corners=rng.random() < 0.8,
            throw_ins=rng.random() < 0.2,
            seed=rng.randrange(2**32),
        )
        player = bot("paperball", 3, nodes=NODES, seed=rng.randrange(2**32))
        game = []
        while state.to_move:
            if not state.secret:
                game.append(position_of(cast(PaperballState, state)))
            state = state.play(player.choose(state, state.to_move[0]), state.to_move[0])
        game_targets, target = [], None
        for before, after in reversed(list(pairwise(game))):
            glance = judgement.values(before, after, 0)[0]
            scored = (before["score"] != after["score"]).any()
            ahead = glance if target is None else BLEND * target + (1 - BLEND) * glance
            target = glance if scored else DISCOUNT * ahead
            game_targets.append(target)
        positions += game[:-1]
        targets += reversed(game_targets)
    return np.concatenate(positions, dtype=POSITION), np.array(targets)


def fitted(rows: Records, targets: Records) -> Records:
    """Least squares through tanh, by Gauss-Newton steps."""
    found = np.zeros(rows.shape[1])
    for _ in range(20):
        guess = np.tanh(rows @ found)
        slopes = rows * (1 - guess**2)[:, None]
        gradient = slopes.T @ (targets - guess) - RIDGE * found
        found += np.linalg.solve(slopes.T @ slopes + RIDGE * np.eye(len(found)), gradient)
    return found


def module_text(fits: list[Records]) -> str:
    names = [f"{side} {name}" for side in ("own", "other") for name in judgement.FEATURES]
    lines = ['"""The judgement\'s weights, as `training/fitting.py` wrote them."""', ""]
    lines += ["# Paper, then corks.", "WEIGHTS = ("]
    for name, (paper, cork) in zip([*names, "having the flick"], np.transpose(fits), strict=True):
        lines.append(f"    ({paper:.3f}, {cork:.3f}),  # {name}")
    return "\n".join([*lines, ")", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--flicks", type=int, default=20_000, help="for each kind of piece")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, fits = random.Random(arguments.seed), []
    for pieces in ("paper", "cork"):
        positions, targets = self_play(pieces, arguments.flicks, rng)
        targets[judgement.flickers(positions) == 1] *= -1
        rows = judgement.features(positions)
        fits.append(fitted(rows, targets))
        explained = 1 - np.var(targets - np.tanh(rows @ fits[-1])) / np.var(targets)
        goals = np.sum(np.abs(targets) == 1)
        print(f"{pieces}: {len(targets)} positions, {goals} goals, {explained:.0%} explained")
    Path(weights.__file__).write_text(module_text(fits), encoding="utf-8")


if __name__ == "__main__":
    main()
