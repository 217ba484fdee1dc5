"""How Paper Soccer is analysed."""

from collections.abc import Sequence
from typing import cast

from paperpitch.analysis.contract import GameAnalysis, Proof
from paperpitch.analysis.proven_wins import Finding, ProvenWins
from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.game.bounce.rules.turns import turn_ends
from paperpitch.rules.contract import Move, State


def _search(state: State, nodes: int) -> Finding:
    from paperpitch.game.bounce.bots.engine import Engine
    from paperpitch.game.bounce.bots.net import shipped_weights

    engine = Engine(Budget(nodes=nodes), shipped_weights(), seed=0)
    value, lines = engine.think(cast(BounceState, state))
    winner = None if abs(value) <= 1 else state.mover() if value > 0 else 1 - state.mover()
    return Finding(lines[0].turn, winner)


def _prove(state: State, budget: Budget) -> Proof | None:
    from paperpitch.game.bounce.bots.solver import prove

    return prove(cast(BounceState, state), budget)


def _effort(solution: Sequence[Move]) -> int:
    """Each step counts one, and each change of turn three."""
    return sum(len(move.text) for move in solution) + 3 * (len(solution) - 1)


ANALYSIS = GameAnalysis(
    nodes=20_000,
    setter=ProvenWins(
        search=_search, nodes=20_000, level=3, effort=_effort, grade_efforts=(5, 13, 21, 30, 42)
    ),
    ends=turn_ends,
    prove=_prove,
    position_key=lambda state: cast(BounceState, state).drawn,
)
