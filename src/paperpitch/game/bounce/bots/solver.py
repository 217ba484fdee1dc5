"""Proving who wins a position of Paper Soccer."""

from typing import NamedTuple

from paperpitch.bots.bounce.engine import Engine
from paperpitch.bots.bounce.net import shipped_weights
from paperpitch.bots.bounce.values import WON
from paperpitch.bots.contract import Budget
from paperpitch.rules.bounce.state import BounceState


class Proof(NamedTuple):
    winner: int
    turn: str
    """A winning turn, or the one that was found to hold out longest."""
    within: int
    """The game ends within so many turns, counting both seats'. A quicker win may exist."""


def prove(state: BounceState, budget: Budget) -> Proof | None:
    """None if the budget or the memory runs out first."""
    verdict = Engine(budget, shipped_weights(), seed=0).think(state)
    if abs(verdict.value) <= 1:
        return None
    winner = state.mover() if verdict.value > 0 else 1 - state.mover()
    return Proof(winner, verdict.lines[0].turn, round(WON - abs(verdict.value)))
