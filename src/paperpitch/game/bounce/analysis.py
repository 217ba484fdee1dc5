"""How Paper Soccer is analysed."""

from collections.abc import Sequence
from typing import cast

from paperpitch.analysis.contract import GameAnalysis, Proof
from paperpitch.analysis.proven_wins import Finding, ProvenWins
from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.game.bounce.rules.turns import turn_ends
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Move, State

_LONG_RUN = 6
"""Steps."""


def _search(state: State, nodes: int) -> Finding:
    from paperpitch.game.bounce.bots.engine import Engine
    from paperpitch.game.bounce.bots.solver import PROVING

    engine = Engine(Budget(nodes=nodes), seed=0, style=PROVING)
    value, lines = engine.think(cast(BounceState, state))
    winner = None if abs(value) <= 1 else state.mover() if value > 0 else 1 - state.mover()
    return Finding(lines[0].turn, winner)


def _prove(state: State, budget: Budget) -> Proof | None:
    from paperpitch.game.bounce.bots.solver import prove

    return prove(cast(BounceState, state), budget)


def _effort(start: State, solution: Sequence[Move]) -> float:
    """Each step counts one, each change of turn three, and a crowded sheet up to one."""
    steps = sum(len(move.text) for move in solution)
    return steps + 3 * (len(solution) - 1) + min(start.turns, 49) / 50


def _theme(start: State, solution: Sequence[Move]) -> str:
    if solution[-1].seat != solution[0].seat:
        return "trap"
    if len(solution) > 1:
        return "build-up"
    return "long-run" if len(solution[0].text) >= _LONG_RUN else "goal"


ANALYSIS = GameAnalysis(
    nodes=20_000,
    setter=ProvenWins(
        search=_search,
        nodes=20_000,
        level=3,
        effort=_effort,
        grade_efforts=(2, 13, 21, 30, 42, 70),
        theme=_theme,
        themes={
            "goal": Message("A goal in one turn"),
            "long-run": Message("A long run"),
            "build-up": Message("A goal prepared"),
            "trap": Message("A trap"),
        },
    ),
    ends=turn_ends,
    prove=_prove,
    is_stuck=lambda state, seat: state.outcome == (1 - seat, "blocked"),
)
