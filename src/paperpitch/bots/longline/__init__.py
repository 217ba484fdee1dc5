"""Computer players for Long Line."""

import random

from paperpitch.bots.contract import Bot, Budget, Level
from paperpitch.bots.longline.greedy import GreedyBot
from paperpitch.rules.longline.state import LongLineState


def make_bot(level: Level, budget: Budget, rng: random.Random) -> Bot[LongLineState]:
    if level != "greedy":
        raise NotImplementedError(level)
    return GreedyBot(rng)


def warm_up() -> None:
    """The greedy bot compiles nothing."""
