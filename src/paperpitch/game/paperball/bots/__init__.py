"""Computer players for Paperball."""

import random

from paperpitch.bots.contract import Analyst, Bot, Budget, Level
from paperpitch.bots.paperball.greedy import GreedyBot
from paperpitch.bots.paperball.levels import SKILLS
from paperpitch.rules.paperball.state import PaperballState


def make_bot(level: Level, budget: Budget, rng: random.Random) -> Bot[PaperballState]:
    if not isinstance(level, int):
        return GreedyBot(rng)
    from paperpitch.bots.paperball.player import SearchingBot

    warm_up()
    skill = SKILLS[level]
    return SearchingBot(skill.hand, budget.or_nodes(skill.nodes), rng)


def make_analyst(budget: Budget, rng: random.Random) -> Analyst:
    from paperpitch.bots.paperball.analyst import PaperballAnalyst

    warm_up()
    return PaperballAnalyst(budget.or_nodes(None), rng)


def warm_up() -> None:
    from paperpitch.bots.paperball.player import rehearse

    rehearse()
