"""Computer players for Card Soccer. Numba is imported only when a level is asked for."""

import random

from paperpitch.bots.cards.greedy import GreedyBot
from paperpitch.bots.contract import Analyst, Bot, Budget, Level
from paperpitch.rules.cards.state import CardsState


def make_bot(level: Level, budget: Budget, rng: random.Random) -> Bot[CardsState]:
    if not isinstance(level, int):
        return GreedyBot(rng)
    from paperpitch.bots.cards.levels import LevelBot

    warm_up()
    return LevelBot(level, budget, rng)


def make_analyst(budget: Budget, rng: random.Random) -> Analyst:
    from paperpitch.bots.cards.analyst import CardsAnalyst

    return CardsAnalyst(budget.or_nodes(None))


def warm_up() -> None:
    from paperpitch.bots.cards.search import kick_off_edge

    kick_off_edge()
