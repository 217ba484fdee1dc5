"""The match that a new net must not lose."""

import random
from collections.abc import Callable

from paperpitch import registry
from paperpitch.bots.contract import Budget
from paperpitch.bots.nets import Weights
from paperpitch.rules.contract import State


def duel(
    start: Callable[[random.Random], State],
    nodes: int,
    nets: tuple[Weights, Weights],
    pairs: int,
    seed: int,
) -> float:
    """The first net's points, from two games on each of so many starts."""
    rng, points = random.Random(seed), 0.0
    starts = [start(rng) for _ in range(pairs)]
    bots = registry.bots(starts[0].game)
    players = [bots.make_bot(5, Budget(nodes=nodes), rng, net) for net in nets]
    for opening in starts:
        for own_seat in (0, 1):
            state = opening
            while state.outcome is None:
                seat = state.to_move[0]
                state = state.play(players[seat != own_seat].choose(state, seat), seat)
            winner = state.outcome.winner
            points += 0.5 if winner is None else winner == own_seat
    return points
