"""Works through the review queue, a part of a game at a time. Every process has one."""

import asyncio
import contextlib
import json
import time
from collections.abc import Awaitable
from functools import partial
from typing import TypeVar

from paperpitch.analysis.puzzles import Puzzle
from paperpitch.analysis.review import Judged, Part, conclude, judge_part, sketch, worst
from paperpitch.rules.contract import SEATS
from paperpitch.server.services.analysis.ids import new_id
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.store import Connection, Row, puzzles, reviews
from paperpitch.server.store.access import Database

T = TypeVar("T")

_IDLE_SECONDS = 3
"""Between looks for a review that another process queued, or left."""


def judged_in(review: Row) -> list[Judged]:
    return [Judged(*fields) for fields in json.loads(review.judged)]


def sketch_in(review: Row) -> list[Judged]:
    return [Judged(*fields) for fields in json.loads(review.sketch or "[]")]


class Reviewer:
    def __init__(self, database: Database, jobs: AnalysisJobs) -> None:
        self._database = database
        self._jobs = jobs
        self._called = asyncio.Event()

    def call(self) -> None:
        self._called.set()

    async def work(self) -> None:
        """Several tasks may run this at once, and each then takes another review."""
        self._called.clear()
        while await self.do_a_part(time.time()):
            pass
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_IDLE_SECONDS):
                await self._called.wait()

    async def do_a_part(self, now: float) -> bool:
        """False if there is nothing to do. A part that fails is tried again when its lease ends."""
        unseen = await self._database.read(reviews.next_to_sketch, now)
        review_id = unseen or await self._database.read(reviews.next_free, now)
        if review_id is None:
            return False
        claim = partial(reviews.claim, review_id=review_id, lease=new_id(), now=now)
        review = await self._database.transact(claim)
        if review and unseen:
            hasty = self._jobs.search(review.game, sketch, review.record.decode())
            judged = await self._leased(review, hasty)
            await self._database.transact(partial(reviews.add_sketch, review=review, judged=judged))
        elif review:
            part = await self._leased(review, self._next_part(review))
            await self._database.transact(partial(_store, review, part))
        return True

    async def _next_part(self, review: Row) -> Part:
        """Every move that has been judged by then, and the missed wins that are new."""
        learners = [seat for seat, player in enumerate(json.loads(review.learners)) if player]
        quick = json.loads(review.summary).get("quick", False)
        text, judged, missed = review.record.decode(), judged_in(review), list[Puzzle]()
        search = partial(self._jobs.search, review.game)
        if len(judged) < review.moves:
            more, missed = await search(judge_part, text, len(judged), quick, learners)
            judged += more
        if len(judged) == review.moves:
            judged, revealed = await search(conclude, text, judged, quick, learners)
            missed += revealed
        return Part(judged, missed)

    async def _leased(self, review: Row, work: Awaitable[T]) -> T:
        job = asyncio.ensure_future(work)
        try:
            # A first compilation can outlast a lease.
            while not (await asyncio.wait([job], timeout=reviews.LEASE_SECONDS / 3))[0]:
                await self._database.transact(
                    lambda connection: reviews.renew(
                        connection, review.lease, review.id, time.time()
                    )
                )
            return job.result()
        finally:
            job.cancel()


def _store(review: Row, part: Part, connection: Connection) -> None:
    judged, summary = part.judged, json.loads(review.summary)
    summary.pop("worst", None)
    # An older upload may hold games that its player had no part in.
    seats = () if summary.get("of_others") else summary.get("seats") or SEATS
    if move := worst(judged, seats):
        fields = ("step", "turn", "seat", "mark", "chance", "played_chance")
        summary["worst"] = {name: getattr(move, name) for name in fields}
    if reviews.advance(connection, review, judged, summary):
        learners = json.loads(review.learners)
        found = {"game": review.game, "review": review.id, "found_at": time.time()}
        rows = [
            {"player": learners[puzzle.seat], "id": puzzle.id, "line": puzzle.as_line(), **found}
            for puzzle in part.missed
        ]
        puzzles.add_own(connection, rows)
