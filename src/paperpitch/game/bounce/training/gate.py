"""The match that a new net must not lose."""

import random

from paperpitch.bots.contract import Budget
from paperpitch.bots.random_bot import RandomBot
from paperpitch.game.bounce.bots.engine import Engine
from paperpitch.game.bounce.bots.net import Weights
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.rules import new

_OPENING_TURNS = 4


def duel(one: Weights, other: Weights | None, nodes: int, pairs: int, seed: int) -> int:
    """How many games `one` wins, of two from each of so many openings."""
    rng = random.Random(seed)
    engines = [Engine(Budget(nodes=nodes), weights, seed) for weights in (one, other)]
    wins = 0
    for _ in range(pairs):
        opening = _random_opening(rng)
        for seat in (0, 1):
            state = opening
            while state.outcome is None:
                state = state.play(engines[state.mover() != seat].think(state).lines[0].turn)
            wins += state.outcome.winner == seat
    return wins


def _random_opening(rng: random.Random) -> BounceState:
    """Random turns that leave the ball in the middle of the pitch."""
    bot = RandomBot("bounce", rng)
    while True:
        state = new("bounce")
        assert isinstance(state, BounceState)
        while state.turns < _OPENING_TURNS and state.outcome is None:
            state = state.play(bot.choose(state))
        if state.outcome is None and 3 <= state.pitch.points[state.ball][1] <= 7:
            return state
