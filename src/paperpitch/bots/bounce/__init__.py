"""Computer players for Paper Soccer."""

import random

from paperpitch.bots.bounce.greedy import GreedyBot
from paperpitch.bots.contract import Bot, Budget, Level
from paperpitch.rules.bounce.state import BounceState


def make_bot(level: Level, budget: Budget, rng: random.Random) -> Bot[BounceState]:
    if level != "greedy":
        raise NotImplementedError(level)
    return GreedyBot(rng)


def warm_up() -> None:
    """The greedy bot compiles nothing."""
