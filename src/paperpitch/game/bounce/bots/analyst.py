"""Judging a played turn of Paper Soccer against the engine's own."""

import random

from paperpitch.bots.contract import Assessment, Budget
from paperpitch.game.bounce.bots.engine import Engine
from paperpitch.game.bounce.bots.features.reading import ANY_PITCH, STANDARD
from paperpitch.game.bounce.bots.values import WON
from paperpitch.game.bounce.bots.weights import judge_for
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.rules.contract import State

_STEEPNESS = {STANDARD: (2.2, 3.3, 0.0), ANY_PITCH: (0.9, 1.3, 2.5)}
"""By how much a small value of each net understates the lead, with the mover ahead and behind, and
by what share that grows as the pitch fills. A search takes the best of many estimates, so it
flatters the mover. `benchmarks/chances.py` checks these."""


class BounceAnalyst:
    def __init__(self, budget: Budget, rng: random.Random) -> None:
        self._engine = Engine(budget.or_nodes(None), rng.getrandbits(48))

    def assess(self, state: State, seat: int, played: str) -> Assessment:
        assert isinstance(state, BounceState)
        # The played turn is searched first, so that the search before it can draw on that work.
        after = state.play(played, seat)
        played_value = self._value(after, seat)
        verdict = self._engine.think(state)
        best, value = verdict.lines[0].turn, _calibrated(state, verdict.value)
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
            _as_chance(value),
            _as_chance(played_value),
            proven,
            _is_proof(played_value),
        )

    def _value(self, state: BounceState, seat: int) -> float:
        if state.outcome is not None:
            return WON if state.outcome.winner == seat else -WON
        value = _calibrated(state, self._engine.think(state).value)
        return value if state.mover() == seat else -value


def _is_proof(value: float) -> bool:
    return abs(value) > 1


def _calibrated(state: BounceState, value: float) -> float:
    """The mover's chance of winning less that of losing, or else the same proof."""
    ahead, behind, growth = _STEEPNESS[judge_for(state.pitch)]
    filled = state.drawn.bit_count() / (4 * state.pitch.width * state.pitch.height)
    steepness = (ahead if value > 0 else behind) * (1 + growth * filled)
    return value if _is_proof(value) else steepness * value / (1 + (steepness - 1) * abs(value))


def _as_chance(lead: float) -> float:
    return (1 + min(max(lead, -1), 1)) / 2


def winning_chance(state: BounceState, value: float) -> float:
    """For a search's value, which is the mover's."""
    return _as_chance(_calibrated(state, value))
