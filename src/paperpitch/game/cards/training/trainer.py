"""Card Soccer for `paperpitch train`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paperpitch.training.contract import Trainer, Training

if TYPE_CHECKING:
    from paperpitch.game.cards.training.run import Generation


def _open(folder: Path, seed: int, generations: int, flags: Mapping[str, Any]) -> Training:
    from paperpitch.game.cards.training.run import Plan, Run

    run, plan = Run(folder, seed), Plan(generations, flags["rate"])
    return Training(run.curve, partial(run.advance, plan), partial(_lines, run.curve))


def _lines(curve: "list[Generation]") -> list[str]:
    lines, positions = ["Generation  Positions   Error"], 0
    for point in curve:
        positions += point.positions
        lines.append(f"{point.number:>10} {positions:>10,} {point.error:>7.4f}")
    return lines


TRAINER = Trainer({"rate": 0.003}, _open)
