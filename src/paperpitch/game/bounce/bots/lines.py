"""Paper Soccer's best lines, read from the tree of one search."""

import random

from paperpitch.bots.contract import Budget
from paperpitch.bots.evaluation import MOST_TURNS, Evaluation, Line
from paperpitch.bots.nets import Weights
from paperpitch.game.bounce.bots.analyst import winning_chance
from paperpitch.game.bounce.bots.engine import Engine
from paperpitch.game.bounce.bots.weights import Net
from paperpitch.game.bounce.rules.state import BounceState


def best_lines(
    state: BounceState,
    seat: int,
    count: int,
    budget: Budget,
    rng: random.Random,
    net: Weights | None = None,
) -> Evaluation:
    engine = Engine(budget, rng.getrandbits(48), None if net is None else Net(net))
    verdict = engine.think(state)
    lines = tuple(
        Line(_followed(engine, state, turn), winning_chance(state, value), abs(value) > 1)
        for turn, value, _ in verdict.lines[:count]
    )
    # One turn proven lost says nothing of those that were not tried.
    proven = abs(verdict.value) > 1
    chance = winning_chance(state, verdict.value) if proven or lines[0].proven else lines[0].chance
    return Evaluation(chance, proven, lines)


def _followed(engine: Engine, state: BounceState, first: str) -> tuple[str, ...]:
    turns = [first]
    while len(turns) < MOST_TURNS and (state := state.play(turns[-1])).outcome is None:
        reply = engine.expected(state)
        if reply is None:
            break
        turns.append(reply)
    return tuple(turns)
