"""Computer players."""

import math
import random

from paperpitch import registry
from paperpitch.bots.contract import LEVELS, Bot, Budget, Level
from paperpitch.bots.random_bot import RandomBot
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import game_named
from paperpitch.rules.contract import State
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import plain


def bot(
    game: str,
    level: Level = 5,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
) -> Bot[State]:
    """A computer player: "random", "greedy", or a level from 1 to 5.

    With a seed and no `seconds`, levels 1 to 4, and level 5 given `nodes`, repeat their play.
    """
    game_named(game)
    level = plain(level)
    if type(level) not in (int, str) or level not in LEVELS:
        raise InvalidOptions(
            Message('level must be 1 to 5, "random" or "greedy", not {level}', level=quoted(level))
        )
    budget = checked_budget(seconds, nodes)
    rng = random.Random(plain(seed))
    if level == "random":
        return RandomBot(game, rng)
    return registry.bots(game).make_bot(level, budget, rng)


def checked_budget(seconds: float | None, nodes: int | None) -> Budget:
    seconds, nodes = plain(seconds), plain(nodes)
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
        raise InvalidOptions(
            Message("seconds must be a number above 0, not {value}", value=quoted(seconds))
        )
    if nodes is not None and not (type(nodes) is int and 0 < nodes < 2**62):
        raise InvalidOptions(
            Message("nodes must be a whole number above 0, not {value}", value=quoted(nodes))
        )
    return Budget(seconds, nodes)
