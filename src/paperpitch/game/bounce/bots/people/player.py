"""The turns that a person of some rating would play, and a bot that plays them."""

import random
from functools import cache
from pathlib import Path
from threading import Lock

from paperpitch.bots.contract import Bot, Opinion
from paperpitch.bots.nets import Weights, as_record, check_fit, read_weights
from paperpitch.bots.people import USUAL_RATING, checked_people
from paperpitch.game.bounce.bots.people.steps import STEP_NET, likely_turns
from paperpitch.game.bounce.bots.people.weighing import SHAPES, TURNS, Weigher, weighed
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.rules import new


class People:
    def __init__(self, weights: Weights) -> None:
        check_fit(weights, SHAPES)
        self._weights, self._steps = weights, as_record(weights, STEP_NET)
        self._weigher, self._weighing = Weigher(), Lock()

    def predict(self, state: BounceState, rating: int) -> list[tuple[str, float]]:
        turns = likely_turns(self._steps, state, rating, TURNS)
        with self._weighing:
            facts = self._weigher.facts(state, rating, turns)
        chances = weighed(self._weights, facts) * min(sum(turns.values()), 1.0)
        return sorted(zip(turns, chances.tolist(), strict=True), key=lambda pair: -pair[1])


@cache
def shipped() -> People:
    return People(read_weights(Path(__file__).with_name("people.npz")))


@cache
def warm_up() -> None:
    RatedBot(USUAL_RATING, random.Random(0)).choose(new("bounce"))


class RatedBot(Bot[BounceState]):
    """Plays each turn as often as people of its rating do."""

    game = "bounce"

    def __init__(self, rating: int, rng: random.Random) -> None:
        self._rating, self._rng = rating, rng

    def _choose(self, state: BounceState, seat: int) -> str:
        checked_people(self.game, state.options, self._rating)
        turns = dict(shipped().predict(state, self._rating))
        total = sum(turns.values())
        self.nodes += len(turns)
        self.opinion = Opinion(policy={turn: chance / total for turn, chance in turns.items()})
        return self._rng.choices(list(turns), list(turns.values()))[0]
