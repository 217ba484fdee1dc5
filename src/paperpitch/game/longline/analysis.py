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


def _effort(start: State, solution: Sequence[Move]) -> int:
    """A kick is one of eight at most, and a line one of a hundred or more."""
    return sum(1 if move.text.startswith("p") else 3 for move in solution)


def _theme(start: State, solution: Sequence[Move]) -> str:
    state = start
    for move in solution:
        state = state.restore(move)
    last = cast(LongLineState, state).last
    if last is None or not last.stroke.kick:
        return "line-in"
    if len(set(last.stroke.spans)) > 1:
        return "off-the-post"
    return "kicks" if all(move.text.startswith("p") for move in solution) else "shut-in"


def _caption(state: State) -> Message:
    spans, kick = state.options["spans"], state.options["penalty"]
    if cast(LongLineState, state).penalty:
        return Message("Start with a penalty kick. Its spans: {kick}.", kick=kick)
    return Message("Spans in a line: {spans}. In a kick: {kick}.", spans=spans, kick=kick)


def _is_stuck(state: State, seat: int) -> bool:
    return cast(LongLineState, state).penalty is not None and seat not in state.to_move


ANALYSIS = GameAnalysis(
    is_stuck=_is_stuck,
    puzzle_caption=_caption,
    nodes=120_000,
    setter=ProvenWins(
        search=_search,
        nodes=40_000,
        level=2,
        effort=_effort,
        grade_efforts=(2, 6, 9, 12, 15, 25),
        theme=_theme,
        themes={
            "line-in": Message("A line through the gate"),
            "kicks": Message("A series of kicks"),
            "shut-in": Message("Winning a penalty"),
            "off-the-post": Message("In off the post"),
        },
    ),
)
