"""Computer players for Card Soccer. Numba is imported only when a level is asked for."""

import random

from paperpitch.bots.contract import Analyst, Bot, Budget, Level
from paperpitch.bots.nets import Weights
from paperpitch.game.cards.bots.greedy import GreedyBot
from paperpitch.game.cards.rules.state import CardsState

CALIBRATED = {"goals": range(1, 4), "turn_limit": range(200, 1001)}
RATINGS: dict[Level, int] = {"greedy": 1690, 1: 1390, 2: 1500, 3: 1640, 4: 1860}


def make_bot(
    level: Level, budget: Budget, rng: random.Random, net: Weights | None = None
) -> Bot[CardsState]:
    if not isinstance(level, int):
        return GreedyBot(rng)
    from paperpitch.game.cards.bots.levels import LevelBot

    warm_up()
    return LevelBot(level, budget, rng, net)


def make_analyst(budget: Budget, rng: random.Random) -> Analyst:
    from paperpitch.game.cards.bots.analyst import CardsAnalyst

    return CardsAnalyst(budget.or_nodes(None))


def warm_up() -> None:
    from paperpitch.game.cards.bots.search import kick_off_edge

    kick_off_edge()
