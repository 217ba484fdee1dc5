"""Winning chances in Long Line, from the values that the search finds."""

import math
import random
from typing import cast

from paperpitch.bots.contract import Assessment, Budget
from paperpitch.game.longline.bots.engine import Engine, Sight, Verdict
from paperpitch.game.longline.bots.judgement import SPAN, STEEPNESS
from paperpitch.game.longline.rules.state import LongLineState
from paperpitch.rules.contract import State

_DOUBT = 0.01
"""An estimate stays this far from certainty."""


class LongLineAnalyst:
    def __init__(self, budget: Budget, rng: random.Random) -> None:
        whole = budget.or_nodes(None)
        seconds, nodes = whole.seconds, whole.nodes
        self._half = Budget(seconds and seconds / 2, nodes and (nodes + 1) // 2)
        self._engine = Engine(rng, Sight(blur=0))

    def assess(self, state: State, seat: int, played: str) -> Assessment:
        outcome = state.play(played, seat).outcome
        position = cast(LongLineState, state)
        best = actual = self._engine.think(position, self._half)
        if best.proven and best.value < 0:
            actual = Verdict(played, best.value)
        elif played != best.move:
            actual = self._engine.think(position, self._half, only=played)
        chance, proven = winning_chance(position, actual), actual.proven
        if outcome:
            chance, proven = 0.5 if outcome.winner is None else float(outcome.winner == seat), True
        if played == best.move or actual.value >= best.value or chance == 1:
            return Assessment(played, chance, chance, best.proven or chance == 1, proven)
        return Assessment(best.move, winning_chance(position, best), chance, best.proven, proven)


def winning_chance(state: LongLineState, verdict: Verdict) -> float:
    """The search looks as far as the next goal. The goals after it are taken to be even bets."""
    if verdict.proven:
        return float(verdict.value > 0)
    lead = verdict.value / SPAN / state.pitch.height
    scores_next = (1 + math.tanh(STEEPNESS * lead / 2)) / 2
    seat, goals = state.mover(), int(state.options["goals"])
    own, other = goals - state.score[seat], goals - state.score[1 - seat]
    chance = scores_next * _race(own - 1, other) + (1 - scores_next) * _race(own, other - 1)
    return min(max(chance, _DOUBT), 1 - _DOUBT)


def _race(own: int, other: int) -> float:
    """The chance of scoring `own` more goals before conceding `other`."""
    goals = own + other - 1
    return math.ldexp(sum(math.comb(goals, won) for won in range(own, goals + 1)), -goals)
