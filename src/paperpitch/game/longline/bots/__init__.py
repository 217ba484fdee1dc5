"""Computer players for Long Line. Numba is imported only once one that searches is made."""

import random
from functools import cache

from paperpitch.bots.contract import Analyst, Bot, Budget, Level
from paperpitch.bots.nets import Weights
from paperpitch.game.longline.bots.greedy import GreedyBot
from paperpitch.game.longline.rules.state import LongLineState
from paperpitch.rules import new

CALIBRATED = {
    "width": range(20, 31),
    "height": range(30, 41),
    "gate": range(6, 9),
    "goals": range(1, 4),
}
RATINGS: dict[Level, int] = {"greedy": 970, 1: 840, 2: 1500, 3: 2050, 4: 2620}


def make_bot(
    level: Level, budget: Budget, rng: random.Random, net: Weights | None = None
) -> Bot[LongLineState]:
    if not isinstance(level, int):
        return GreedyBot(rng)
    from paperpitch.game.longline.bots.levels import SearchBot

    warm_up()
    return SearchBot(level, budget, rng, net)


def make_analyst(budget: Budget, rng: random.Random) -> Analyst:
    from paperpitch.game.longline.bots.analyst import LongLineAnalyst

    warm_up()
    return LongLineAnalyst(budget, rng)


@cache
def warm_up() -> None:
    from paperpitch.game.longline.bots.levels import SearchBot

    SearchBot(1, Budget(), random.Random(0), None).choose(new("longline").play("000"))
