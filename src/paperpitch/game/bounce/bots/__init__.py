"""Computer players for Paper Soccer. Whatever needs Numba is imported on first use."""

import random
from functools import cache

from paperpitch.bots.contract import Analyst, Bot, Budget, Level
from paperpitch.bots.nets import Weights
from paperpitch.game.bounce.bots.greedy import GreedyBot
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.rules import new

CALIBRATED = {"width": range(6, 13), "height": range(6, 17)}
"""At a width of 4 nearly every position is proven or plain, so too few estimates can be checked."""
RATINGS: dict[Level, int] = {"greedy": 1310, 1: 1270, 2: 1500, 3: 1810, 4: 2220}


def make_bot(
    level: Level, budget: Budget, rng: random.Random, net: Weights | None = None
) -> Bot[BounceState]:
    if isinstance(level, str):
        return GreedyBot(rng)
    from paperpitch.game.bounce.bots.levels import SearchBot

    warm_up()
    return SearchBot(level, budget, rng, net)


def make_analyst(budget: Budget, rng: random.Random) -> Analyst:
    from paperpitch.game.bounce.bots.analyst import BounceAnalyst

    warm_up()
    return BounceAnalyst(budget, rng)


@cache
def warm_up() -> None:
    from paperpitch.game.bounce.bots.levels import SearchBot

    SearchBot(5, Budget(nodes=100), random.Random(0), None).choose(new("bounce"))
