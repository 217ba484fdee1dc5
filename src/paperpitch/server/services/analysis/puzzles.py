"""Setting puzzles, judging answers, and keeping each player's progress."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from paperpitch import registry
from paperpitch.analysis.contract import Answer
from paperpitch.analysis.progress import Progress, Result
from paperpitch.analysis.puzzles import Puzzle, day_of, of_the_day, shipped
from paperpitch.rules.contract import Move
from paperpitch.server.services.analysis.ids import checked_id, nothing_here
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.store import Row
from paperpitch.server.store import puzzles as stored
from paperpitch.server.store.access import Database


class Found(NamedTuple):
    puzzle: Puzzle
    review: str | None = None
    """Of the player's own game that it comes from."""


class Puzzles:
    def __init__(self, database: Database, jobs: AnalysisJobs) -> None:
        self._database = database
        self._jobs = jobs

    async def find(self, player: str, puzzle_id: str) -> Found:
        """A shipped position that the player has also met in a game is their own."""
        if row := await self._database.read(stored.own_with_id, player, checked_id(puzzle_id)):
            return Found(Puzzle.from_line(row.line), row.review)
        if puzzle_id in shipped():
            return Found(shipped()[puzzle_id])
        raise nothing_here()

    async def own(self, player: str) -> Sequence[Row]:
        """The player's missed wins, the latest first."""
        rows = await self._database.read(stored.own, player)
        return [row for row in rows if registry.exists(row.game)]

    async def progress(self, player: str) -> Progress:
        rows = await self._database.read(stored.results, player)
        return Progress({row.puzzle: Result(row.clean, row.solved_at) for row in rows})

    async def answer(self, player: str, puzzle_id: str, moves: Sequence[Move]) -> Answer:
        """`moves` are all that have been played since the puzzle's position."""
        puzzle, _ = await self.find(player, puzzle_id)
        answer = await self._jobs.search(puzzle.game, puzzle.answer, moves)
        if answer.verdict in ("solved", "wrong"):
            await self._note(player, puzzle_id, answer.verdict == "solved")
        return answer

    async def solution(self, player: str, puzzle_id: str) -> Sequence[Move]:
        """After any help, the puzzle can no longer be solved cleanly."""
        puzzle, _ = await self.find(player, puzzle_id)
        await self._note(player, puzzle_id, solved=False)
        return puzzle.solution

    async def _note(self, player: str, puzzle_id: str, solved: bool) -> None:
        now = time.time()
        its_day = of_the_day(day_of(now)).id == puzzle_id
        await self._database.transact(stored.note_try, player, puzzle_id, solved, its_day, now)
