"""Computer players for Paperball."""

import random

from paperpitch.bots.contract import Analyst, Bot, Budget, Level
from paperpitch.bots.nets import Weights
from paperpitch.game.paperball.bots.greedy import GreedyBot
from paperpitch.game.paperball.bots.levels import SKILLS
from paperpitch.game.paperball.rules.state import PaperballState

CALIBRATED = {"throw_ins": (False,)}
"""With throw-ins, a kick-off is worth little to a shaky hand and nearly a goal to a steady one."""
RATINGS: dict[Level, int] = {"greedy": 470, 1: 910, 2: 1500, 3: 2080, 4: 2720}


def make_bot(
    level: Level, budget: Budget, rng: random.Random, net: Weights | None = None
) -> Bot[PaperballState]:
    if not isinstance(level, int):
        return GreedyBot(rng)
    from paperpitch.game.paperball.bots.player import SearchingBot

    warm_up()
    skill = SKILLS[level]
    return SearchingBot(skill.hand, budget.or_nodes(skill.nodes), rng, net)


def make_analyst(budget: Budget, rng: random.Random) -> Analyst:
    from paperpitch.game.paperball.bots.analyst import PaperballAnalyst

    warm_up()
    return PaperballAnalyst(budget.or_nodes(None), rng)


def warm_up() -> None:
    from paperpitch.game.paperball.bots.player import rehearse

    rehearse()
