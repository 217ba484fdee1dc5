"""How far a player has come with the shipped puzzles, and which to set next."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from paperpitch.analysis.puzzles import GRADES, Puzzle, day_of, grade_of, rating_of, shipped
from paperpitch.server.services.players.glicko import Rating, updated

BEGINNER = Rating(rating_of(GRADES[0]))
"""Everybody starts at the easiest puzzle that there is."""
_UNTRIED_DEVIATION = 150


class Result(NamedTuple):
    clean: bool
    solved_at: float | None
    daily: bool = False
    """It was solved on its own day."""
    rating: float | None = None
    """The puzzle's, when it was first tried, unless that was its starting one."""


def starting_rating(puzzle: Puzzle) -> Rating:
    return Rating(puzzle.rating, _UNTRIED_DEVIATION)


class Progress(NamedTuple):
    results: Mapping[str, Result]
    """By puzzle, in the order in which they were first tried."""

    def has_solved(self, puzzle_id: str) -> bool:
        return puzzle_id in self.results and self.results[puzzle_id].solved_at is not None

    def rating(self, game: str) -> Rating:
        """Each first try is a game against the puzzle, won if it is solved cleanly."""
        own = BEGINNER
        for puzzle_id, result in self.results.items():
            puzzle = shipped().get(puzzle_id)
            if puzzle and puzzle.game == game:
                met = starting_rating(puzzle)._replace(rating=result.rating or puzzle.rating)
                own = updated(own, [(met, float(result.clean))])
        return own

    def grade(self, game: str) -> int:
        return grade_of(self.rating(game).rating)

    def next_puzzle(
        self, game: str, grade: int | None, after: str | None, ratings: Mapping[str, float]
    ) -> Puzzle | None:
        """A new one, or else one that is still unsolved, near the player's own rating.

        `ratings` has those that have moved from where they started.
        """
        offered = [p for p in shipped().values() if p.game == game and grade in (None, p.grade)]
        own = self.rating(game).rating

        def lateness(puzzle: Puzzle) -> tuple[bool, bool, float]:
            tried, solved = puzzle.id in self.results, self.has_solved(puzzle.id)
            return solved, tried, abs(ratings.get(puzzle.id, puzzle.rating) - own)

        ranked = sorted(offered, key=lateness)
        ids = [puzzle.id for puzzle in ranked]
        # A puzzle that was skipped is still in the running, so the walk goes on past it.
        skipped = after in ids and after not in self.results
        onward = ranked[ids.index(str(after)) + 1 :] if skipped else []
        return next((puzzle for puzzle in [*onward, *ranked] if puzzle.id != after), None)

    def solved_on(self, day: date) -> bool:
        """The day's puzzle was solved on that day."""
        return day in self._days()

    def streak(self, today: date) -> int:
        """Days in a row. Today breaks none while it lasts."""
        solved = self._days()
        day, days = today if today in solved else today - timedelta(days=1), 0
        while day - timedelta(days=days) in solved:
            days += 1
        return days

    def _days(self) -> set[date]:
        return {day_of(r.solved_at) for r in self.results.values() if r.daily and r.solved_at}
