"""The work of `analyse` on one game, in this process or in a worker."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple, TypeVar

from paperpitch import registry
from paperpitch.analysis import judging
from paperpitch.analysis.judging import Judgement
from paperpitch.analysis.proofs import with_proofs_carried
from paperpitch.bots.contract import Budget
from paperpitch.bots.evaluation import Evaluation, evaluate
from paperpitch.pool import ProcessPool
from paperpitch.records import Record

T = TypeVar("T")
_POSITION_SECONDS = 1.0


class Analysed(NamedTuple):
    moves: dict[int, Judgement]
    """By index among the record's moves."""
    position: dict[int, Evaluation] | None = None
    """By seat, for a record that has no moves."""


def analysed(
    record: Record, budget: Budget, turn: int | None, advance: Callable[[], None] = lambda: None
) -> Analysed:
    if not record.moves:
        state, seconds = (
            record.final,
            budget.seconds or (None if budget.nodes else _POSITION_SECONDS),
        )
        registry.bots(record.game).warm_up()
        seen = (
            evaluate(state, seat, seconds=seconds, nodes=budget.nodes, threads=budget.threads)
            for seat in state.to_move
        )
        return Analysed({}, dict(zip(state.to_move, seen, strict=True)))
    analyst = judging.analyst(record.game, budget)
    if turn is not None:
        turns = [state.turns for state in islice(record.positions(), 1, None)]
        first = len(list(takewhile(lambda each: each < turn, turns)))
        some = islice(judging.judgements(record, analyst, first), turns.count(turn))
        return Analysed(dict(enumerate(some, first)))
    judged = []
    for judgement in judging.judgements(record, analyst):
        judged.append(judgement)
        advance()
    return Analysed(dict(enumerate(with_proofs_carried(record, judged, budget))))


def each_of(work: Callable[[Record], T], records: Iterable[Record], jobs: int) -> Iterator[T]:
    """In the records' order."""
    if jobs == 1:
        yield from map(work, records)
        return
    with ProcessPool(jobs) as pool:
        yield from pool.map(work, records)
