"""Coaching Long Line."""

import random
from collections.abc import Sequence
from typing import cast

from paperpitch.bots.contract import Budget
from paperpitch.coaching.games import Coaching
from paperpitch.coaching.proven_wins import Finding, ProvenWins
from paperpitch.rules.contract import Move, State
from paperpitch.rules.longline.state import LongLineState


def _search(state: State, nodes: int) -> Finding:
    from paperpitch.bots.longline.engine import Engine, Sight

    engine = Engine(random.Random(0), Sight(blur=0))
    verdict = engine.think(cast(LongLineState, state), Budget(nodes=nodes))
    favourite = state.mover() if verdict.value > 0 else 1 - state.mover()
    return Finding(verdict.move, favourite if verdict.proven else None)


def _effort(solution: Sequence[Move]) -> int:
    """A kick is one of eight at most, and a line one of a hundred or more."""
    return sum(1 if move.text.startswith("p") else 3 for move in solution)


COACHING = Coaching(
    nodes=120_000,
    setter=ProvenWins(
        search=_search, nodes=40_000, level=2, effort=_effort, grade_efforts=(4, 6, 9, 12, 15)
    ),
)
