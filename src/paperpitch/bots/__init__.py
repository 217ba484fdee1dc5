"""Computer players."""

import math
import random

from paperpitch import registry
from paperpitch.bots.contract import Bot, Budget, Level
from paperpitch.bots.levels import level_named, rating_of
from paperpitch.bots.nets import NetFile, Weights, read_weights
from paperpitch.bots.people import checked_people
from paperpitch.bots.random_bot import RandomBot
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import game_named
from paperpitch.rules.contract import State
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import plain

MOST_THREADS = 256


def bot(
    game: str,
    level: Level = 5,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    net: NetFile | None = None,
    rating: int | None = None,
    seed: int | None = None,
) -> Bot[State]:
    """A computer player: "random", "greedy", a level from 1 to 5, or a person of some `rating`.

    With a seed, one thread and no `seconds`, a bot repeats its play, unless it is level 5 without
    `nodes`.
    """
    game_named(game)
    if rating is not None:
        if level != 5:
            raise InvalidOptions(Message("give a bot a level or a rating, not both"))
        checked_people(game, None, rating)
        level = f"rating{int(rating)}"
    budget = checked_budget(seconds, nodes, threads)
    weights = None if net is None else net_for(game, net)
    return made(game, level_named(level), budget, weights, seed)


def made(
    game: str, level: Level, budget: Budget, net: Weights | None, seed: int | None
) -> Bot[State]:
    rng = random.Random(plain(seed))
    if net is not None:
        if not isinstance(level, int):
            raise InvalidOptions(Message("only levels 1 to 5 take a net, not {name}", name=level))
        return registry.bots(game).make_bot(level, budget, rng, net)
    if (rating := rating_of(level)) is not None:
        return checked_people(game, None, rating).make_bot(rating, rng)
    if level == "random":
        return RandomBot(game, rng)
    return registry.bots(game).make_bot(level, budget, rng)


def net_for(game: str, file: NetFile) -> Weights:
    if not registry.manifest(game).training:
        raise InvalidOptions(Message("{game} has no net to replace", game=game))
    return read_weights(file)


def checked_budget(seconds: float | None, nodes: int | None, threads: int = 1) -> Budget:
    seconds, nodes = plain(seconds), plain(nodes)
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
        raise InvalidOptions(
            Message("seconds must be a number above 0, not {value}", value=quoted(seconds))
        )
    if nodes is not None and not (type(nodes) is int and 0 < nodes < 2**62):
        raise InvalidOptions(
            Message("nodes must be a whole number above 0, not {value}", value=quoted(nodes))
        )
    return Budget(seconds, nodes, checked_threads(threads))


def checked_threads(threads: int) -> int:
    threads = plain(threads)
    if type(threads) is not int or not 1 <= threads <= MOST_THREADS:
        raise InvalidOptions(
            Message(
                "threads must be from 1 to {most}, not {value}",
                most=MOST_THREADS,
                value=quoted(threads),
            )
        )
    return threads
