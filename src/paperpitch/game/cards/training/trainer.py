"""Card Soccer for `paperpitch train`."""

import random
from typing import Any

from paperpitch.rules import new
from paperpitch.rules.contract import State
from paperpitch.training.contract import Generation, Plan, Recipe, Teacher


def _teacher() -> Teacher:
    from paperpitch.game.cards.training.fitting import CardsTeacher

    return CardsTeacher()


def _start(rng: random.Random) -> State:
    return new("cards")


def _upgrade(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 0.1.0 kept one net, played no gating match, and counted positions and not games."""
    from paperpitch.game.cards.training.fitting import Judge

    model = Judge()
    model.load_state_dict(saved["cards"])
    curve = [
        Generation(number, 0, 1, 0.0, positions, error**2, 0.5, True, seconds)
        for number, positions, error, seconds in saved["curve"]
    ]
    return dict.fromkeys(("current", "average", "best"), model.weights()) | {"curve": curve}


RECIPES = {
    "value": Recipe(
        game="cards",
        teacher=_teacher,
        plan=Plan(generations=20, games=5200, nodes=1, rate=0.003, gate_games=50),
        start=_start,
        gate_nodes=1500,
        games_a_round=400,
        games_a_job=50,
        window=200_000,
        batch=512,
        passes=8,
        upgrade=_upgrade,
    )
}
