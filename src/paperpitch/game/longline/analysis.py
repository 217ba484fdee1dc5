"""How Long Line is analysed."""

import random
from collections.abc import Sequence
from typing import cast

from paperpitch.analysis.contract import GameAnalysis
from paperpitch.analysis.proven_wins import Finding, ProvenWins
from paperpitch.bots.contract import Budget
from paperpitch.game.longline.rules.state import LongLineState
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Move, State


def _search(state: State, nodes: int) -> Finding:
    from paperpitch.game.longline.bots.engine import Engine, Sight

    engine = Engine(random.Random(0), Sight(blur=0))
    verdict = engine.think(cast(LongLineState, state), Budget(nodes=nodes))
    favourite = state.mover() if verdict.value > 0 else 1 - state.mover()
    return Finding(verdict.move, favourite if verdict.proven else None)


def _effort(solution: Sequence[Move]) -> int:
    """A kick is one of eight at most, and a line one of a hundred or more."""
    return sum(1 if move.text.startswith("p") else 3 for move in solution)


def _caption(state: State) -> Message:
    spans, kick = state.options["spans"], state.options["penalty"]
    if cast(LongLineState, state).penalty:
        return Message("Start with a penalty kick. Its spans: {kick}.", kick=kick)
    return Message("Spans in a line: {spans}. In a kick: {kick}.", spans=spans, kick=kick)


ANALYSIS = GameAnalysis(
    puzzle_caption=_caption,
    nodes=120_000,
    setter=ProvenWins(
        search=_search, nodes=40_000, level=2, effort=_effort, grade_efforts=(4, 6, 9, 12, 15)
    ),
)
