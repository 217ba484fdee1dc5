"""Proving who wins a position of Paper Soccer."""

from paperpitch.analysis.contract import Proof
from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.bots.engine import Engine, Style
from paperpitch.game.bounce.bots.values import WON
from paperpitch.game.bounce.rules.state import BounceState

PROVING = Style(exploration=0.3, curiosity=0, vigilance=0.03)
"""A proof must answer every turn, however sure the net is of it, so this search is broader."""


def prove(state: BounceState, budget: Budget) -> Proof | None:
    """None if the budget or the memory runs out first."""
    verdict = Engine(budget, seed=0, style=PROVING).think(state)
    if abs(verdict.value) <= 1:
        return None
    winner = state.mover() if verdict.value > 0 else 1 - state.mover()
    return Proof(winner, verdict.lines[0].turn, round(WON - abs(verdict.value)))
