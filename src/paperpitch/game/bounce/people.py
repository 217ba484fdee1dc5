"""How people play Paper Soccer. The ratings are those of PlayOK in 2014."""

import random

from paperpitch.bots.contract import Bot
from paperpitch.game.bounce.rules.state import BounceState

OPTIONS = {"width": 8, "height": 10}
RATINGS = range(1000, 2001)
OPPONENTS = (1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800)


def predict(state: BounceState, rating: int) -> list[tuple[str, float]]:
    from paperpitch.game.bounce.bots.people.player import shipped

    return shipped().predict(state, rating)


def warm_up() -> None:
    from paperpitch.game.bounce.bots.people import player

    player.warm_up()


def make_bot(rating: int, rng: random.Random) -> Bot[BounceState]:
    from paperpitch.game.bounce.bots.people.player import RatedBot

    warm_up()
    return RatedBot(rating, rng)
