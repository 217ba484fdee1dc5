"""Judging a played turn of Paper Soccer against the engine's own."""

import math
import random

from paperpitch.bots.contract import Assessment, Budget
from paperpitch.game.bounce.bots.engine import Engine
from paperpitch.game.bounce.bots.values import WON
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.rules.contract import State

_STEEPNESS = 1.27
"""The power of the odds. A search's value is partly a mean, which makes it too modest."""


class BounceAnalyst:
    def __init__(self, budget: Budget, rng: random.Random) -> None:
        self._engine = Engine(budget.or_nodes(None), rng.getrandbits(48))

    def assess(self, state: State, seat: int, played: str) -> Assessment:
        assert isinstance(state, BounceState)
        # The played turn is searched first, so that the search before it can draw on that work.
        after = state.play(played, seat)
        played_value = self._value(after, seat)
        verdict = self._engine.think(state)
        best, value = verdict.lines[0].turn, verdict.value
        if state.play(best).drawn == after.drawn:
            best = played
            value = played_value = max(played_value, value, key=_is_proof)
        elif played_value > value and not after.mid_turn:
            best, value = played, played_value
        if value < -1:
            played_value = value
        # One turn proven lost says nothing of the others.
        proven = value > 1 or verdict.value < -1
        return Assessment(
            best,
            winning_chance(value),
            winning_chance(played_value),
            proven,
            _is_proof(played_value),
        )

    def _value(self, state: BounceState, seat: int) -> float:
        if state.outcome is not None:
            return WON if state.outcome.winner == seat else -WON
        value = self._engine.think(state).value
        return value if state.mover() == seat else -value


def _is_proof(value: float) -> bool:
    return abs(value) > 1


def winning_chance(value: float) -> float:
    lead = min(max(value, -1), 1)
    won, lost = math.pow(1 + lead, _STEEPNESS), math.pow(1 - lead, _STEEPNESS)
    return won / (won + lost)
