"""Puzzles, their file format, and those that ship."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache, cached_property
from itertools import takewhile
from typing import Self

from paperpitch import registry
from paperpitch.analysis.contract import Answer, Setter, Solution, Task, analysis_of
from paperpitch.analysis.position import Position
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Move, State, View
from paperpitch.rules.errors import IllegalMove

GRADES = range(1, 6)
_POINTS_A_GRADE = 300


def rating_of(difficulty: float) -> int:
    return int(_POINTS_A_GRADE * (difficulty + 1))


def grade_of(rating: float) -> int:
    return min(max(int(rating // _POINTS_A_GRADE) - 1, GRADES[0]), GRADES[-1])


@dataclass(frozen=True)
class Puzzle:
    position: Position
    solution: tuple[Move, ...]
    """One way to do it, with the other side's replies."""
    rating: int
    """The rating that it starts with, before anybody has tried it."""
    theme: str | None
    """None for a puzzle that was stored without one."""

    @classmethod
    def of(cls, position: Position, solution: Solution) -> Self:
        return cls(position, solution.moves, rating_of(solution.difficulty), solution.theme)

    @property
    def grade(self) -> int:
        return grade_of(self.rating)

    @cached_property
    def id(self) -> str:
        """It follows from the position, so a puzzle keeps its link when more are mined."""
        game, options, moves, start = self.position
        text = json.dumps([game, start or dict(options), moves], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:10]

    @property
    def game(self) -> str:
        return self.position.game

    @property
    def seat(self) -> int:
        return self.solution[0].seat

    @property
    def turns(self) -> int:
        """How many of the solution's turns are the solver's own."""
        return sum(move.seat == self.seat for move in self.solution)

    @property
    def setter(self) -> Setter:
        setter = analysis_of(self.game).setter
        assert setter is not None
        return setter

    @property
    def task(self) -> Task:
        return self.setter.task

    @property
    def theme_name(self) -> Message | None:
        return self.setter.themes.get(self.theme or "")

    def answer(self, moves: Sequence[Move]) -> Answer:
        """Judges the last of the moves made since the position. No stored result is trusted."""
        state = start = self.position.state()
        for move in moves:
            state = state.play(move.text, move.seat)
        if not moves or moves[-1].seat != self.seat or state.mid_turn:
            raise IllegalMove(Message("an answer ends with a whole turn of your own"))
        return self._judged(start, moves, state)

    def _judged(self, start: State, moves: Sequence[Move], state: State) -> Answer:
        # A later engine may defend otherwise, and the solution that is shown must still play out.
        if self.task == "win" and tuple(moves) == self.solution[: len(moves)]:
            rest = self.solution[len(moves) :]
            replies = tuple(takewhile(lambda move: move.seat != self.seat, rest))
            return Answer("solved" if replies == rest else "winning", replies)
        return self.setter.answer(start, state)

    def as_line(self) -> str:
        game, options, moves, start = self.position
        fields: View = {
            "game": game,
            "grade": self.grade,
            "rating": self.rating,
            "theme": self.theme,
        }
        fields |= {"options": dict(options)} | ({"position": start} if start else {})
        lines = {"moves": _trimmed(moves), "solution": _trimmed(self.solution)}
        return json.dumps(fields | lines, separators=(",", ":"))

    @classmethod
    def from_line(cls, line: str) -> Self:
        fields = json.loads(line)
        moves, solution = (tuple(Move(*m) for m in fields[key]) for key in ("moves", "solution"))
        position = Position(fields["game"], fields["options"], moves, fields.get("position"))
        rating = fields.get("rating", rating_of(fields["grade"] + 0.5))
        return cls(position, solution, rating, fields.get("theme"))


def _trimmed(moves: tuple[Move, ...]) -> list[tuple[object, ...]]:
    return [move if move.result else move[:2] for move in moves]


@cache
def shipped() -> dict[str, Puzzle]:
    """By id, in an order that mixes games and grades."""
    files = filter(None, (registry.path(game, "puzzles") for game in registry.names()))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return dict(sorted((puzzle.id, puzzle) for puzzle in map(Puzzle.from_line, lines)))


def day_of(seconds: float) -> date:
    """The puzzle of the day changes at midnight UTC."""
    return datetime.fromtimestamp(seconds, UTC).date()


def of_the_day(day: date) -> Puzzle:
    """None comes again until all have had their day."""
    puzzles = list(shipped().values())
    return puzzles[day.toordinal() % len(puzzles)]
