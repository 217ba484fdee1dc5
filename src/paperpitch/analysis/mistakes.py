"""What kind of mistake each marked move of a reviewed game was."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from paperpitch.analysis.contract import analysis_of
from paperpitch.analysis.review import Judged
from paperpitch.records import Record
from paperpitch.rules.contract import State

Kind = Literal["missed-goal", "own-goal", "open-goal", "dead-end", "missed-win", "other"]

_SOON = 4
"""Within so many moves, a dead end is put down to the mistake."""


class Mistake(NamedTuple):
    move: int
    """Its index among the record's moves."""
    turn: int
    kind: Kind
    loss: float
    best: str


def mistakes_in(record: Record, judged: Sequence[Judged], seat: int) -> Iterator[Mistake]:
    """Inaccuracies are left out, and so is a move for which no better one is known."""
    states = list(record.positions())
    for index, move in enumerate(judged):
        if move.seat == seat and move.mark not in (None, "inaccuracy") and move.best:
            yield Mistake(index, move.turn, _kind(states, judged, index), move.loss, move.best)


def _kind(states: Sequence[State], judged: Sequence[Judged], index: int) -> Kind:
    move, (before, after) = judged[index], states[index : index + 2]
    seat, other = move.seat, 1 - move.seat
    if before.secret:
        # An order is not to blame for what the other side happened to choose.
        return "missed-goal" if move.mark == "missed-win" else "other"
    if _best_scores(before, move) and after.score[seat] == before.score[seat]:
        return "missed-goal"
    if after.score[other] > before.score[other]:
        return "own-goal"
    for reply in judged[index + 1 : index + 2]:
        scored = states[index + 2].score[other] > after.score[other]
        if reply.seat == other and (scored or _best_scores(after, reply)):
            return "open-goal"
    is_stuck = analysis_of(before.game).is_stuck
    if any(is_stuck(state, seat) for state in states[index + 1 : index + 1 + _SOON]):
        return "dead-end"
    return "missed-win" if move.mark == "missed-win" else "other"


def _best_scores(state: State, move: Judged) -> bool:
    if move.best is None or state.secret:
        return False
    return state.play(move.best, move.seat).score[move.seat] > state.score[move.seat]
