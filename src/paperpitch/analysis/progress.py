"""How far a player has come with the shipped puzzles, and which to set next."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from paperpitch.analysis.puzzles import GRADES, Puzzle, day_of, of_the_day, shipped

_STRIDE = 1 / 3
"""Of a grade: up for a puzzle solved cleanly, and down for any other."""


class Result(NamedTuple):
    clean: bool
    solved_at: float | None


class Progress(NamedTuple):
    results: Mapping[str, Result]
    """By puzzle, in the order in which they were first tried."""

    def has_solved(self, puzzle_id: str) -> bool:
        return puzzle_id in self.results and self.results[puzzle_id].solved_at is not None

    def grade(self, game: str) -> int:
        level = float(GRADES[0])
        for puzzle_id, result in self.results.items():
            if puzzle_id in shipped() and shipped()[puzzle_id].game == game:
                level += _STRIDE if result.clean else -_STRIDE
                level = min(max(level, GRADES[0]), GRADES[-1])
        return round(level)

    def next_puzzle(self, game: str, grade: int | None, after: str | None) -> Puzzle | None:
        """A new one, or else one that is still unsolved; without a grade, near the player's own."""
        offered = [p for p in shipped().values() if p.game == game and grade in (None, p.grade)]
        own = self.grade(game)

        def lateness(puzzle: Puzzle) -> tuple[bool, bool, int, bool]:
            tried, solved = puzzle.id in self.results, self.has_solved(puzzle.id)
            # The last term walks on through equals, so that skipping one never comes back to it.
            return solved, tried, abs(puzzle.grade - own), puzzle.id <= (after or "")

        return min((puzzle for puzzle in offered if puzzle.id != after), key=lateness, default=None)

    def solved_on(self, day: date) -> bool:
        """The day's puzzle was solved on that day."""
        solved_at = self.results.get(of_the_day(day).id, Result(False, None)).solved_at
        return solved_at is not None and day_of(solved_at) == day

    def streak(self, today: date) -> int:
        """Days in a row. Today breaks none while it lasts."""
        day, days = today if self.solved_on(today) else today - timedelta(days=1), 0
        while self.solved_on(day - timedelta(days=days)):
            days += 1
        return days
