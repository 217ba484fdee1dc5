"""Asking for reviews, queueing them, and reading them."""

import json
import time
from collections.abc import Mapping, Sequence
from functools import partial

from paperpitch import records
from paperpitch.analysis.review import report
from paperpitch.analysis.tree import MOST_MOVES
from paperpitch.collection.importing import MOST_GAMES, Imported
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import View
from paperpitch.server.services.analysis.fair_play import check_player, check_table
from paperpitch.server.services.analysis.ids import checked_id, nothing_here
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.services.analysis.reviewer import Reviewer, judged_in, sketch_in
from paperpitch.server.services.core import Core
from paperpitch.server.store import Connection, Row
from paperpitch.server.store import reviews as store
from paperpitch.server.store.access import advisory_lock
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.view import record_of

MOST_SINGLE = 200
"""Games that may wait to be reviewed in full."""
MOST_OF_FILES = 5 * MOST_GAMES


class Reviews:
    def __init__(self, core: Core, jobs: AnalysisJobs) -> None:
        self._core = core
        self._database = core.database
        self._jobs = jobs
        self.reviewer = Reviewer(core.database, jobs)

    async def stored(self, review_id: str) -> Row | None:
        self._core.settings.require("analysis")
        return await self._database.read(store.with_id, checked_id(review_id))

    async def ask(self, player: str, review_id: str) -> View:
        """Asking again costs nothing: a game is reviewed once, for everybody."""
        review = await self.stored(review_id)
        if review is None:
            table = await self._core.cache.table(review_id)
            row = await self._row_of(table)
            # The table could be a copy of the player's running game, made on one screen.
            await check_player(self._core, player, [table.game.name])
            await self._database.transact(partial(enqueue, [row]))
        elif review.done < review.moves and review.place != 0:
            await self._database.transact(partial(_hurry, review_id))
        self.reviewer.call()
        return await self.progress(review_id)

    async def progress(self, review_id: str) -> View:
        review = await self.stored(review_id)
        if review is None:
            raise nothing_here()
        ahead = 0
        if review.place is not None and not review.done:
            ahead = await self._database.read(store.ahead_of, review)
        sketch = sketch_in(review)
        shown = sketch or judged_in(review)[: review.done]
        return {
            "status": status_of(review),
            "done": review.done,
            "moves": review.moves,
            "ahead": ahead,
            "sketch": bool(sketch),
            **report(shown, complete=len(shown) == review.moves),
        }

    async def written(self, table: Table, names: Mapping[str, str]) -> str:
        return (await self._written(table, names))[0]

    async def _written(self, table: Table, names: Mapping[str, str]) -> tuple[str, int]:
        return await self._jobs.replay(table.game.name, len(table.steps), _written, table, names)

    async def _row_of(self, table: Table) -> dict[str, object]:
        check_table(table)
        if table.status != "over":
            raise Refused("still-running", Message("a game is reviewed once it is over"))
        # The record holds no names, so that deleting a player leaves none here.
        text, moves = await self._written(table, {})
        if moves > MOST_MOVES:
            cause = Message("the game has too many moves; the limit is {most}", most=MOST_MOVES)
            raise Refused("too-long", cause)
        learners = [None if holder in COMPUTERS else holder for holder in table.seats]
        return review_row(
            table.id, Imported(0, table.game.name, text, moves, {}), learners, place=0
        )


def _written(table: Table, names: Mapping[str, str]) -> tuple[str, int]:
    record = record_of(table, names)
    return records.write(record), len(record.moves)


def status_of(review: Row) -> str:
    return "done" if review.done == review.moves else "failed" if review.place is None else "queued"


def review_row(
    review_id: str, game: Imported, learners: Sequence[str | None], place: int
) -> dict[str, object]:
    return {
        "id": review_id,
        "game": game.game,
        "record": game.text.encode(),
        "moves": game.moves,
        "upload": None,
        "number": game.number,
        "summary": json.dumps(game.summary),
        "learners": json.dumps(learners if game.moves else []),
        "place": place if game.moves else None,
    }


def enqueue(rows: Sequence[Mapping[str, object]], connection: Connection) -> None:
    _check_room(connection, len(rows), of_files=any(row["place"] for row in rows))
    store.add(connection, rows, time.time())


def _hurry(review_id: str, connection: Connection) -> None:
    _check_room(connection, 1, of_files=False)
    store.hurry(connection, review_id)


def _check_room(connection: Connection, more: int, of_files: bool) -> None:
    advisory_lock(connection, "reviews")
    if store.queued(connection, of_files) + more > (MOST_OF_FILES if of_files else MOST_SINGLE):
        cause = Message("too many games are waiting for a review; try again in a few minutes")
        raise Refused("queue-full", cause)
