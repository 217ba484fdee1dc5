"""Setting puzzles, judging answers, and keeping each player's progress."""

import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from paperpitch import registry
from paperpitch.analysis.contract import Answer
from paperpitch.analysis.corrections import correction
from paperpitch.analysis.puzzles import Puzzle, day_of, of_the_day, shipped
from paperpitch.rules.contract import Move
from paperpitch.server.services.analysis.ids import checked_id, nothing_here
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.services.analysis.progress import Progress, Result, starting_rating
from paperpitch.server.services.analysis.reviewer import judged_in
from paperpitch.server.services.analysis.reviews import Reviews
from paperpitch.server.services.core import Core
from paperpitch.server.services.players.glicko import Rating, updated
from paperpitch.server.store import Connection, Row
from paperpitch.server.store import puzzles as stored


class Found(NamedTuple):
    puzzle: Puzzle
    review: str | None = None
    """Of the player's own game that it comes from."""


def id_of_mistake(review: str, move: int) -> str:
    return f"{review}-{move}"


class Puzzles:
    def __init__(self, core: Core, jobs: AnalysisJobs, reviews: Reviews) -> None:
        self._database = core.database
        self._jobs = jobs
        self._reviews = reviews

    async def find(self, player: str, puzzle_id: str) -> Found:
        """A shipped position that the player has also met in a game is their own."""
        if mistake := re.fullmatch(r"(\w+)-([0-9]{1,5})", puzzle_id):
            return await self._mistake(mistake[1], int(mistake[2]))
        if row := await self._database.read(stored.own_with_id, player, checked_id(puzzle_id)):
            return Found(Puzzle.from_line(row.line), row.review)
        if puzzle_id in shipped():
            return Found(shipped()[puzzle_id])
        raise nothing_here()

    async def _mistake(self, review_id: str, index: int) -> Found:
        """Whoever may see a review may try its mistakes."""
        review = await self._reviews.stored(review_id)
        moves = judged_in(review)[: review.done] if review else []
        if not (review and index < len(moves) and moves[index].mark and moves[index].best):
            raise nothing_here()
        job = correction, review.record.decode(), index, moves[index]
        return Found(await self._jobs.replay(review.game, review.moves, *job), review_id)

    async def ratings(self) -> dict[str, float]:
        """Of the puzzles that have been tried here."""
        return await self._database.read(stored.ratings)

    async def rating_of(self, puzzle: Puzzle) -> int:
        return round((await self._database.read(_rating_of, puzzle)).rating)

    async def own(self, player: str) -> Sequence[Row]:
        """The player's missed wins, the latest first."""
        rows = await self._database.read(stored.own, player)
        return [row for row in rows if registry.exists(row.game)]

    async def progress(self, player: str) -> Progress:
        return await self._database.read(_progress, player)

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

        def note(connection: Connection) -> None:
            puzzle = shipped().get(puzzle_id)
            solver = puzzle and _progress(connection, player).rating(puzzle.game)
            first = stored.note_try(connection, player, puzzle_id, solved, its_day, now)
            if first and puzzle and solver:
                rating = updated(_rating_of(connection, puzzle), [(solver, float(not solved))])
                stored.rate(connection, puzzle_id, rating._asdict())

        await self._database.transact(note)


def _progress(connection: Connection, player: str) -> Progress:
    rows = stored.results(connection, player)
    return Progress({r.puzzle: Result(r.clean, r.solved_at, r.daily, r.rating) for r in rows})


def _rating_of(connection: Connection, puzzle: Puzzle) -> Rating:
    row = stored.rating_of(connection, puzzle.id)
    return Rating(*row) if row else starting_rating(puzzle)
