"""Paper Soccer for `paperpitch train`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paperpitch.arena.statistics import elo
from paperpitch.training.contract import Trainer, Training

if TYPE_CHECKING:
    from paperpitch.game.bounce.training.run import Generation


def _open(folder: Path, seed: int, generations: int, flags: Mapping[str, Any]) -> Training:
    from paperpitch.game.bounce.bots.net import shipped_weights
    from paperpitch.game.bounce.training.run import Plan, Run

    run = Run(folder, seed, shipped_weights() if flags["from_shipped"] else None)
    plan = Plan(flags["games"], flags["nodes"], flags["rate"], flags["gate_games"])
    return Training(run.curve, partial(run.advance, plan), partial(_lines, run.curve))


def _lines(curve: "list[Generation]") -> list[str]:
    """The Elo adds up the gating matches that were won, so it flatters the run."""
    lines, games, gained = ["Generation      Games   Error  Gate   Elo since the start"], 0, 0.0
    for point in curve:
        games += point.games
        gained += elo(min(point.score, 0.99)) if point.promoted else 0
        figures = f"{point.number:>10} {games:>10,} {point.error:>7.4f} {point.score:>5.0%}"
        lines.append(f"{figures} {gained:>+5.0f} {'#' * round(gained / 25)}")
    return lines


TRAINER = Trainer(
    {"rate": 0.001, "games": 40_000, "nodes": 1, "gate_games": 250, "from_shipped": False}, _open
)
