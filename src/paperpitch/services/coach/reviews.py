"""Asking for reviews, of finished tables and of uploaded games, and reading them."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, select

from paperpitch import records
from paperpitch.coaching.importing import MOST_GAMES, Imported, read_upload
from paperpitch.coaching.review import report
from paperpitch.coaching.tree import MOST_MOVES
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import SEATS, View
from paperpitch.services.coach.backroom import Backroom
from paperpitch.services.coach.fair_play import check_player, check_table
from paperpitch.services.coach.ids import checked_id, new_id, nothing_here
from paperpitch.services.coach.reviewer import Reviewer, judged_in
from paperpitch.services.core import Chore, Core
from paperpitch.store import reviews as store
from paperpitch.store.access import exclude
from paperpitch.store.reviews import reviews, uploads
from paperpitch.tables.holders import COMPUTERS
from paperpitch.tables.refusal import Refused
from paperpitch.tables.table import Table
from paperpitch.tables.view import record_of

MOST_SINGLE = 200
"""Games that may wait to be reviewed in full."""
MOST_OF_FILES = 5 * MOST_GAMES
_FULL_GAMES = 3
"""A file of no more games than this has each reviewed in full."""
_FAULTS_KEPT = 100


class Reviews:
    def __init__(self, core: Core, backroom: Backroom) -> None:
        self._core = core
        self._database = core.database
        self._backroom = backroom
        self.reviewer = Reviewer(core.database, backroom)
        if core.settings.allows("analysis"):
            core.chores.append(Chore(0.1, self.reviewer.work))

    async def stored(self, review_id: str) -> Row[Any] | None:
        self._core.settings.require("analysis")
        query = select(reviews).where(reviews.c.id == checked_id(review_id))
        return next(iter(await self._database.read(query)), None)

    async def ask(self, review_id: str) -> View:
        """Asking again costs nothing: a game is reviewed once, for everybody."""
        review = await self.stored(review_id)
        if review is None:
            row = await self._row_of(await self._core.rooms.table(review_id))
            await self._database.transact(partial(_enqueue, [row]))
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
            ahead = await self._database.inspect(partial(store.ahead_of, review=review))
        return {
            "status": _status(review),
            "done": review.done,
            "moves": review.moves,
            "ahead": ahead,
            **report(judged_in(review), complete=review.done == review.moves),
        }

    async def upload(
        self, player: str, content: bytes, name: str, gettext: Callable[[str], str]
    ) -> str:
        """`name` is the player's own in these games, if they care to say."""
        self._core.settings.require("analysis")
        games, faults = await self._backroom.run(read_upload, content)
        await check_player(self._core, player, {game.game for game in games})
        upload_id, quick = new_id(), len(games) > _FULL_GAMES
        rows = [_uploaded_row(game, player, name, quick) | {"upload": upload_id} for game in games]
        told = [fault.translated(gettext) for fault in faults[:_FAULTS_KEPT]]
        unknown = bool(name.strip()) and not any(_own_seats(game, name) for game in games)
        kept = json.dumps({"count": len(faults), "first": told, "unknown_name": unknown})

        def add(connection: Connection) -> None:
            _enqueue(rows, connection)
            row = {"id": upload_id, "player": player, "games": len(games), "faults": kept}
            connection.execute(uploads.insert().values(at=time.time(), **row))

        await self._database.transact(add)
        self.reviewer.call()
        return upload_id

    async def listing(self, upload_id: str) -> View:
        """An upload's games, each with its worst mistake so far."""
        self._core.settings.require("analysis")
        found = await self._database.read(
            select(uploads).where(uploads.c.id == checked_id(upload_id))
        )
        if not found:
            raise nothing_here()
        columns = reviews.c["id", "game", "number", "summary", "done", "moves", "place"]
        query = select(*columns).where(reviews.c.upload == upload_id).order_by(reviews.c.number)
        games = [
            {"id": row.id, "game": row.game, "number": row.number, "status": _status(row)}
            | json.loads(row.summary)
            for row in await self._database.read(query)
        ]
        return {"games": games, "faults": json.loads(found[0].faults)}

    async def uploads_of(self, player: str) -> Sequence[Row[Any]]:
        query = select(*uploads.c["id", "at", "games"]).where(uploads.c.player == player)
        return await self._database.read(query.order_by(uploads.c.at.desc()))

    async def remove_upload(self, upload_id: str, player: str) -> None:
        remove = partial(store.remove_uploads, player=player, only=checked_id(upload_id))
        if not await self._database.transact(remove):
            raise nothing_here()

    async def written(self, table: Table, names: Mapping[str, str]) -> str:
        return (await self._written(table, names))[0]

    async def _written(self, table: Table, names: Mapping[str, str]) -> tuple[str, int]:
        return await self._backroom.replay(
            table.game.name, len(table.steps), _written, table, names
        )

    async def _row_of(self, table: Table) -> dict[str, object]:
        check_table(table)
        if table.status != "over":
            raise Refused("still-running", Message("a game is reviewed once it is over"))
        # The record holds no names, so that deleting a player leaves none here.
        text, moves = await self._written(table, {})
        if moves > MOST_MOVES:
            cause = Message("the game has too many moves; the limit is {most}", most=MOST_MOVES)
            raise Refused("too-long", cause, 422)
        learners = [None if holder in COMPUTERS else holder for holder in table.seats]
        return _row(table.id, Imported(0, table.game.name, text, moves, {}), learners, place=0)


def _written(table: Table, names: Mapping[str, str]) -> tuple[str, int]:
    record = record_of(table, names)
    return records.write(record), len(record.moves)


def _status(review: Row[Any]) -> str:
    return "done" if review.done == review.moves else "failed" if review.place is None else "queued"


def _own_seats(game: Imported, name: str) -> list[int]:
    names = [each.strip().casefold() for each in game.summary["names"]]
    return [seat for seat in SEATS if names[seat] and names[seat] == name.strip().casefold()]


def _uploaded_row(game: Imported, player: str, name: str, quick: bool) -> dict[str, object]:
    seats = _own_seats(game, name)
    noted = game._replace(summary=game.summary | {"quick": quick, "seats": seats})
    learners = [player if seat in seats else None for seat in SEATS]
    return _row(new_id(), noted, learners, place=game.number if quick else 0)


def _row(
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


def _enqueue(rows: Sequence[Mapping[str, object]], connection: Connection) -> None:
    _check_room(connection, len(rows), of_files=any(row["place"] for row in rows))
    store.add(connection, rows, time.time())


def _hurry(review_id: str, connection: Connection) -> None:
    _check_room(connection, 1, of_files=False)
    store.hurry(connection, review_id)


def _check_room(connection: Connection, more: int, of_files: bool) -> None:
    exclude(connection, "reviews")
    if store.queued(connection, of_files) + more > (MOST_OF_FILES if of_files else MOST_SINGLE):
        cause = Message("too many games are waiting for a review; try again in a few minutes")
        raise Refused("queue-full", cause, 429)
