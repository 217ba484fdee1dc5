"""Computer players for Long Line. Numba is imported only once one that searches is made."""

import random
from functools import cache

from paperpitch.bots.contract import Analyst, Bot, Budget, Level
from paperpitch.bots.longline.greedy import GreedyBot
from paperpitch.rules import new
from paperpitch.rules.longline.state import LongLineState


def make_bot(level: Level, budget: Budget, rng: random.Random) -> Bot[LongLineState]:
    if not isinstance(level, int):
        return GreedyBot(rng)
    from paperpitch.bots.longline.levels import SearchBot

    warm_up()
    return SearchBot(level, budget, rng)


def make_analyst(budget: Budget, rng: random.Random) -> Analyst:
    from paperpitch.bots.longline.analyst import LongLineAnalyst

    warm_up()
    return LongLineAnalyst(budget, rng)


@cache
def warm_up() -> None:
    from paperpitch.bots.longline.levels import SearchBot

    SearchBot(1, Budget(), random.Random(0)).choose(new("longline").play("000"))
