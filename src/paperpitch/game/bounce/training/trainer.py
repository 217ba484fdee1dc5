"""Paper Soccer for `paperpitch train`: one net for the 8×10 pitch, and one for any other."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from paperpitch.bots.nets import Weights
from paperpitch.bots.random_bot import RandomBot
from paperpitch.rules import new
from paperpitch.rules.contract import State
from paperpitch.training.contract import Plan, Recipe, Teacher

_STANDARD = ((8, 10),)
_ANY_PITCH = (
    *((4, 4), (4, 6), (4, 10), (6, 4), (6, 6), (6, 8), (6, 8), (6, 8), (6, 10), (6, 14)),
    *((8, 6), (8, 8), (8, 10), (8, 12), (8, 12), (8, 16), (10, 8), (10, 10), (10, 12), (10, 14)),
    *((12, 12), (12, 16), (12, 16), (14, 10), (14, 20), (18, 24)),
)
_OPENING_TURNS = 4


def _teacher(sizes: Sequence[tuple[int, int]]) -> Teacher:
    from paperpitch.game.bounce.training.fitting import BounceTeacher

    return BounceTeacher(sizes)


def _start(sizes: Sequence[tuple[int, int]], rng: random.Random) -> State:
    """Random turns that leave the ball in the middle of the pitch."""
    bot, (width, height) = RandomBot("bounce", rng), rng.choice(sizes)
    while True:
        state = new("bounce", width=width, height=height)
        while state.turns < min(_OPENING_TURNS, height // 2) and state.outcome is None:
            state = state.play(bot.choose(state))
        if state.outcome is None and abs(state.view()["ball"][1] - height / 2) <= height / 5:
            return state


def _upgrade(saved: dict[str, Any]) -> dict[str, Any]:
    current, average, _ = saved["learner"]
    return {
        **saved,
        "current": _narrow_weights(current, ""),
        "average": _narrow_weights(average, "module."),
    }


def _narrow_weights(state: dict[str, Any], prefix: str) -> Weights:
    from paperpitch.game.bounce.bots.net import UNIT

    own = {name.removeprefix(prefix): value.numpy() for name, value in state.items()}
    return {
        "first": (own["first"] * UNIT).round(),
        "first_bias": (own["first_bias"] * UNIT).round(),
        "second": own["second.weight"].T,
        "second_bias": own["second.bias"],
        "last": own["last.weight"][0],
        "direct": own["direct"],
    }


RECIPES = {
    "8x10": Recipe(
        game="bounce",
        teacher=partial(_teacher, _STANDARD),
        plan=Plan(generations=24, games=10_000, nodes=30, rate=0.001, gate_games=50),
        start=partial(_start, _STANDARD),
        gate_nodes=500,
        games_a_round=500,
        games_a_job=125,
        window=3_000_000,
        batch=4096,
        passes=1.5,
        untaught_rounds=2,
        upgrade=_upgrade,
    ),
    "any-pitch": Recipe(
        game="bounce",
        teacher=partial(_teacher, _ANY_PITCH),
        plan=Plan(generations=10, games=6000, nodes=1, rate=0.002, gate_games=100),
        start=partial(_start, _ANY_PITCH),
        gate_nodes=300,
        games_a_round=200,
        games_a_job=50,
        window=600_000,
        batch=1024,
        passes=2.5,
        untaught_rounds=4,
    ),
}
