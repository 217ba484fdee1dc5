"""Going through a finished game: each move judged, then the graph and the turning points."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple

from paperpitch import records
from paperpitch.bots import analysis
from paperpitch.bots.analysis import Judgement
from paperpitch.bots.contract import Budget
from paperpitch.coaching.games import coaching_of
from paperpitch.coaching.position import Position
from paperpitch.coaching.puzzles import Puzzle
from paperpitch.rules.contract import State, View

Mark = analysis.Mark | Literal["inaccuracy"]

_PART_MOVES = 12
"""Judged in one job, which then takes about a second."""
_QUICK_FACTOR = 10
_FULL_MOVES = 150
"""A longer game shares out the search that this many moves would get."""
_INACCURACY = 0.08
_SWING = 0.15
_MOST_TURNING_POINTS = 10
_LEAST_SHARE = 0.005


class Judged(NamedTuple):
    """One move. Chances are the mover's. Stored reviews hold these fields, in this order."""

    step: int
    """Counts from 0. Two secret moves that are revealed together share one."""
    turn: int
    seat: int
    best: str
    chance: float
    played_chance: float
    proven: bool
    played_proven: bool
    mark: Mark | None
    mix: dict[str, float] | None
    scored: bool
    result: float | None
    """Seat 0's share of the game, if this move ended it."""

    @property
    def loss(self) -> float:
        return self.chance - self.played_chance


class Part(NamedTuple):
    judged: list[Judged]
    missed: list[Puzzle]


def judge_part(text: str, first: int, quick: bool, learners: Sequence[int]) -> Part:
    """Some moves of a record, from `first` on, and the wins that `learners` missed in them."""
    (record,) = records.read(text)
    coaching, factor = coaching_of(record.game), _QUICK_FACTOR if quick else 1
    nodes = coaching.nodes / factor * min(1, _FULL_MOVES / len(record.moves))
    analyst = analysis.analyst(record.game, Budget(nodes=round(nodes)))
    states, part = list(record.positions()), Part([], [])
    judgements = islice(analysis.judgements(record, analyst, first), _PART_MOVES * factor)
    for index, judgement in enumerate(judgements, first):
        step = sum(not state.sealed for state in states[1 : index + 1])
        judged = _judged(step, judgement, *states[index : index + 2])
        part.judged.append(judged)
        if coaching.setter and judged.seat in learners and judged.mark:
            won = judged.mark == "missed-win"
            if solution := coaching.setter.missed(states[index], judgement.move, judged.best, won):
                position = Position(record.game, dict(record.options), record.moves[:index])
                part.missed.append(Puzzle(position, *solution))
    return part


def _judged(step: int, judgement: Judgement, before: State, after: State) -> Judged:
    seen, result = judgement.assessment, None
    if after.outcome:
        result = 0.5 if after.outcome.winner is None else 1.0 - after.outcome.winner
    mix = seen.mix and {move: round(s, 3) for move, s in seen.mix.items() if s >= _LEAST_SHARE}
    chance = _kept(seen.chance, seen.proven)
    return Judged(
        step,
        judgement.turn,
        judgement.move.seat,
        seen.best,
        chance,
        _kept(seen.played_chance, seen.played_proven) if judgement.finished else chance,
        seen.proven,
        seen.played_proven and judgement.finished,
        _mark(judgement),
        dict(mix) if mix else None,
        after.score != before.score,
        result,
    )


def _kept(chance: float, proven: bool) -> float:
    """Only a proof is stored as 0 or 1."""
    return round(chance if proven else min(max(chance, 0.001), 0.999), 3)


def _mark(judgement: Judgement) -> Mark | None:
    """A move that keeps nearly all of a proven win has most likely just won more slowly."""
    seen = judgement.assessment
    if not judgement.finished or analysis.is_sound(judgement.move.text, seen):
        return None
    if seen.chance - seen.played_chance < _INACCURACY:
        return None
    return judgement.mark or "inaccuracy"


def worst(judged: Sequence[Judged], seats: Sequence[int]) -> Judged | None:
    """Of equal losses the latest, since the earlier ones were handed back."""
    marked = (move for move in judged if move.mark and move.seat in seats)
    return max(marked, key=lambda move: (move.loss, move.step), default=None)


def report(judged: Sequence[Judged], complete: bool) -> View:
    """`chances` are seat 0's: before each step, and at last after the final one."""
    steps = [list(moves) for _, moves in groupby(judged, key=lambda move: move.step)]
    chances = [_for_seat_0(moves[0], moves[0].chance) for moves in steps]
    if complete and judged:
        last = judged[-1]
        chances.append(
            _for_seat_0(last, last.played_chance) if last.result is None else last.result
        )
    return {
        "chances": chances,
        "steps": [[move._asdict() for move in moves] for moves in steps],
        "turning_points": _turning_points(steps, chances) if complete else [],
    }


def _for_seat_0(move: Judged, chance: float) -> float:
    return round(1 - chance if move.seat else chance, 3)


def _turning_points(steps: list[list[Judged]], chances: list[float]) -> list[View]:
    """Marked moves; and swings and goals that were nobody's fault, which have no seat."""
    found: list[tuple[float, int, str, int | None]] = []
    for step, moves in enumerate(steps):
        swing, last = abs(chances[step + 1] - chances[step]), moves[-1]
        marked = [(move.loss, step, move.mark, move.seat) for move in moves if move.mark]
        found += marked
        if not marked and (swing >= _SWING or (last.scored and last.result is None)):
            kind = "guess" if last.mix else "goal" if last.scored else "swing"
            found.append((swing, step, kind, None))
    greatest = sorted(found, key=lambda point: point[:2])[-_MOST_TURNING_POINTS:]
    return [
        {"step": step, "kind": kind, "seat": seat}
        for _, step, kind, seat in sorted(greatest, key=lambda point: point[1])
    ]
