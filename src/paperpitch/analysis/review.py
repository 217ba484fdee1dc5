"""Going through a finished game: each move judged, then the graph and the turning points."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple

from paperpitch import records
from paperpitch.analysis import judging
from paperpitch.analysis.contract import analysis_of
from paperpitch.analysis.finding import shares_finding
from paperpitch.analysis.judging import Appraisal, Judgement
from paperpitch.analysis.position import Position
from paperpitch.analysis.proofs import with_proofs_carried
from paperpitch.analysis.puzzles import Puzzle
from paperpitch.bots.contract import Budget
from paperpitch.bots.people import USUAL_RATING
from paperpitch.records import Record
from paperpitch.rules.contract import State, View

Mark = judging.Mark | Literal["inaccuracy"]

_PART_MOVES = 12
"""Judged in one job, which then takes about a second."""
_QUICK_FACTOR = 10
_SKETCH_FACTOR = 40
_FULL_MOVES = 150
"""A longer game shares out the search that this many moves would get."""
_SWING = 0.15
_MOST_TURNING_POINTS = 10
_LEAST_SHARE = 0.005
_UNSEEN_SHARE = 0.01
"""As in `review.js`. It ranks the mistakes that nobody would have avoided."""


class Judged(NamedTuple):
    """One move, with the fields of an `Appraisal`. Stored reviews hold these, in this order."""

    step: int
    """Counts from 0. Two secret moves that are revealed together share one."""
    turn: int
    seat: int
    best: str | None
    chance: float | None
    played_chance: float | None
    proven: bool
    played_proven: bool
    mark: Mark | None
    mix: dict[str, float] | None
    scored: bool
    result: float | None
    """Seat 0's share of the game, if this move ended it."""
    found_by: dict[str, float] | None = None
    """For a marked move: by rating, the share of people who would find the better one."""

    @property
    def loss(self) -> float:
        if self.chance is None or self.played_chance is None:
            return 0.0
        return self.chance - self.played_chance

    @property
    def lesson(self) -> float:
        """Its loss, marked down if few people would have seen better."""
        share = (self.found_by or {}).get(str(USUAL_RATING), 1.0)
        return self.loss * math.sqrt(share + _UNSEEN_SHARE)


class Part(NamedTuple):
    judged: list[Judged]
    missed: list[Puzzle]


def judge_part(text: str, first: int, quick: bool, learners: Sequence[int]) -> Part:
    """Some moves of a record, from `first` on, and the wins that `learners` missed in them."""
    (record,) = records.read(text)
    analyst = judging.analyst(record.game, _budget(record, quick))
    count = _PART_MOVES * (_QUICK_FACTOR if quick else 1)
    judgements = islice(judging.judgements(record, analyst, first), count)
    states = list(record.positions())
    judged = {index: _judged(states, index, each) for index, each in enumerate(judgements, first)}
    return Part(list(judged.values()), _missed(record, states, judged, learners))


def conclude(text: str, judged: Sequence[Judged], quick: bool, learners: Sequence[int]) -> Part:
    """All of a record's moves with their proofs carried, and the missed wins that this reveals."""
    (record,) = records.read(text)
    states = list(record.positions())
    alone = [
        judging.judgement_of(states[index], move, states[index + 1], _appraisal(each))
        for index, (move, each) in enumerate(zip(record.moves, judged, strict=True))
    ]
    carried = with_proofs_carried(record, alone, _budget(record, quick))
    final = [_judged(states, index, each) for index, each in enumerate(carried)]
    final = _with_shares(record, states, final, _budget(record, quick))
    remarked = {index: each for index, each in enumerate(final) if each.mark != judged[index].mark}
    return Part(final, _missed(record, states, remarked, learners))


def review(record: Record, quick: bool = True) -> list[Judged]:
    """A whole game at once."""
    return _whole(record, _budget(record, quick))


def sketch(text: str) -> list[Judged]:
    """A first look at all of a record's moves, with a small share of the search."""
    (record,) = records.read(text)
    return _whole(record, _share(record, 1 / _SKETCH_FACTOR))


def _with_shares(
    record: Record, states: Sequence[State], judged: Sequence[Judged], budget: Budget
) -> list[Judged]:
    analyst, found = judging.analyst(record.game, budget), list(judged)
    for index, move in enumerate(judged):
        if move.mark and move.best and move.chance is not None and move.played_chance is not None:
            played, chances = record.moves[index].text, (move.chance, move.played_chance)
            shares = shares_finding(states[index], analyst, move.best, played, chances)
            found[index] = move._replace(found_by=shares)
    return found


def _whole(record: Record, budget: Budget) -> list[Judged]:
    states = list(record.positions())
    alone = list(judging.judgements(record, judging.analyst(record.game, budget)))
    carried = with_proofs_carried(record, alone, budget)
    return [_judged(states, index, each) for index, each in enumerate(carried)]


def _budget(record: Record, quick: bool) -> Budget:
    return _share(record, 1 / _QUICK_FACTOR if quick else 1)


def _share(record: Record, share: float) -> Budget:
    nodes = analysis_of(record.game).nodes * share * min(1, _FULL_MOVES / len(record.moves))
    return Budget(nodes=max(1, round(nodes)))


def _missed(
    record: Record, states: Sequence[State], judged: Mapping[int, Judged], learners: Sequence[int]
) -> list[Puzzle]:
    setter, found = analysis_of(record.game).setter, []
    for index, each in judged.items():
        if setter and each.seat in learners and each.mark and each.best:
            won = each.mark == "missed-win"
            if solution := setter.missed(states[index], record.moves[index], each.best, won):
                # A secret move that was in is no part of the puzzle.
                position = Position.in_record(record, index - len(states[index].sealed))
                found.append(Puzzle.of(position, solution))
    return found


def _appraisal(move: Judged) -> Appraisal:
    return Appraisal(
        move.best, move.chance, move.played_chance, move.proven, move.played_proven, move.mix
    )


def _judged(states: Sequence[State], index: int, judgement: Judgement) -> Judged:
    seen, result, (before, after) = judgement.assessment, None, states[index : index + 2]
    if after.outcome:
        result = 0.5 if after.outcome.winner is None else 1.0 - after.outcome.winner
    mix = seen.mix and {move: round(s, 3) for move, s in seen.mix.items() if s >= _LEAST_SHARE}
    inaccurate = judging.chance_lost(judgement.move.text, seen) >= judging.INACCURACY
    return Judged(
        sum(not state.sealed for state in states[1 : index + 1]),
        judgement.turn,
        judgement.move.seat,
        seen.best,
        seen.chance and round(seen.chance, 3),
        seen.played_chance and round(seen.played_chance, 3),
        seen.proven,
        seen.played_proven,
        judgement.mark or ("inaccuracy" if inaccurate else None),
        dict(mix) if mix else None,
        after.score != before.score,
        result,
    )


def worst(judged: Sequence[Judged], seats: Sequence[int]) -> Judged | None:
    """The one with most to teach. Of equals the latest, since the others were handed back."""
    marked = (move for move in judged if move.mark and move.seat in seats)
    return max(marked, key=lambda move: (move.lesson, move.step), default=None)


def report(judged: Sequence[Judged], complete: bool) -> View:
    """`chances` are seat 0's: before each step, and at last after the final one. One that is not
    known is None."""
    steps = [list(moves) for _, moves in groupby(judged, key=lambda move: move.step)]
    chances = [_for_seat_0(moves[0], moves[0].chance) for moves in steps]
    if complete and judged:
        last = judged[-1]
        # A turn that was broken off has no chance of its own.
        after = last.chance if last.played_chance is None else last.played_chance
        chances.append(_for_seat_0(last, after) if last.result is None else last.result)
    return {
        "chances": chances,
        "steps": [[move._asdict() for move in moves] for moves in steps],
        "turning_points": _turning_points(steps, chances) if complete else [],
    }


def _for_seat_0(move: Judged, chance: float | None) -> float | None:
    return None if chance is None else round(1 - chance if move.seat else chance, 3)


def _turning_points(steps: list[list[Judged]], chances: list[float | None]) -> list[View]:
    """Marked moves; and swings, goals and the starts of proofs, which blame no seat."""
    found: list[tuple[float, int, str, int | None]] = []
    for step, moves in enumerate(steps):
        (before, after), last = chances[step : step + 2], moves[-1]
        swing = 0.0 if before is None or after is None else abs(after - before)
        marked = [(move.loss, step, move.mark, move.seat) for move in moves if move.mark]
        found += marked
        if marked:
            continue
        if before is None and last.played_proven and last.result is None:
            found.append((1.0, step, "proof", None))
        elif swing >= _SWING or (last.scored and (last.result is None or before is None)):
            kind = "guess" if last.mix else "goal" if last.scored else "swing"
            found.append((swing, step, kind, None))
    greatest = sorted(found, key=lambda point: point[:2])[-_MOST_TURNING_POINTS:]
    return [
        {"step": step, "kind": kind, "seat": seat}
        for _, step, kind, seat in sorted(greatest, key=lambda point: point[1])
    ]
