"""Computer players for Paper Soccer. Whatever needs Numba is imported on first use."""

import random
from functools import cache

from paperpitch.bots.bounce.greedy import GreedyBot
from paperpitch.bots.contract import Analyst, Bot, Budget, Level
from paperpitch.rules import new
from paperpitch.rules.bounce.state import BounceState


def make_bot(level: Level, budget: Budget, rng: random.Random) -> Bot[BounceState]:
    if isinstance(level, str):
        return GreedyBot(rng)
    from paperpitch.bots.bounce.levels import SearchBot

    warm_up()
    return SearchBot(level, budget, rng)


def make_analyst(budget: Budget, rng: random.Random) -> Analyst:
    from paperpitch.bots.bounce.analyst import BounceAnalyst

    warm_up()
    return BounceAnalyst(budget, rng)


@cache
def warm_up() -> None:
    from paperpitch.bots.bounce.levels import SearchBot

    SearchBot(5, Budget(nodes=1), random.Random(0)).choose(new("bounce"))
