"""Uploaded files of games, each game of which is queued for a review."""

import json
import time
from collections.abc import Callable, Sequence

from paperpitch.collection.facts import same_name
from paperpitch.collection.importing import Imported, read_upload
from paperpitch.rules.contract import SEATS, View
from paperpitch.server.services.analysis.fair_play import check_player
from paperpitch.server.services.analysis.ids import checked_id, new_id, nothing_here
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.services.analysis.reviewer import Reviewer
from paperpitch.server.services.analysis.reviews import enqueue, review_row, status_of
from paperpitch.server.services.core import Core
from paperpitch.server.store import Connection, Row, openings
from paperpitch.server.store import reviews as store

_FULL_GAMES = 3
"""A file of no more games than this has each reviewed in full."""
_FAULTS_KEPT = 100


class Uploads:
    def __init__(self, core: Core, jobs: AnalysisJobs, reviewer: Reviewer) -> None:
        self._core = core
        self._database = core.database
        self._jobs = jobs
        self._reviewer = reviewer

    async def add(
        self, player: str, content: bytes, name: str, gettext: Callable[[str], str]
    ) -> str:
        """`name` is the player's own in these games, if they care to say."""
        self._core.settings.require("analysis")
        games, faults, skipped, others = await self._jobs.run(read_upload, content, name)
        await check_player(self._core, player, {game.game for game in games})
        upload_id, quick = new_id(), len(games) > _FULL_GAMES
        known = any(_own_seats(game, name) for game in games)
        rows = [
            _uploaded_row(game, player, _own_seats(game, name), place if quick else 0)
            | {"upload": upload_id}
            for place, game in enumerate(games, 1)
        ]
        told = [fault.translated(gettext) for fault in faults[:_FAULTS_KEPT]]
        notes = [note.translated(gettext) for note in skipped[:_FAULTS_KEPT]]
        unknown = bool(name.strip()) and not known
        left_out = {"skipped": notes, "unknown_name": unknown, "others": others}
        kept = json.dumps({"count": len(faults), "first": told, **left_out})

        def keep(connection: Connection) -> None:
            enqueue(rows, connection)
            row = {"id": upload_id, "player": player, "games": len(games), "faults": kept}
            store.add_upload(connection, {"at": time.time(), **row})

        await self._database.transact(keep)
        self._reviewer.call()
        return upload_id

    async def listing(self, upload_id: str) -> View:
        """An upload's games, each with its worst mistake so far."""
        self._core.settings.require("analysis")
        found = await self._database.read(store.upload_with_id, checked_id(upload_id))
        if not found:
            raise nothing_here()
        games = [
            {"id": row.id, "game": row.game, "number": row.number, "status": status_of(row)}
            | json.loads(row.summary)
            for row in await self._database.read(store.of_upload, upload_id)
        ]
        return {"games": games, "faults": json.loads(found.faults)}

    async def made_by(self, player: str) -> Sequence[Row]:
        return await self._database.read(store.uploads_of, player)

    async def remove(self, upload_id: str, player: str) -> None:
        def remove(connection: Connection) -> int:
            openings.forget(connection, player)
            return store.remove_uploads(connection, player, only=checked_id(upload_id))

        if not await self._database.transact(remove):
            raise nothing_here()


def _own_seats(game: Imported, name: str) -> list[int]:
    return [seat for seat in SEATS if same_name(game.summary["names"][seat] or None, name)]


def _uploaded_row(game: Imported, player: str, seats: list[int], place: int) -> dict[str, object]:
    """`seats` are the player's own. A game at place 0 of the queue is reviewed in full."""
    noted = game._replace(summary=game.summary | {"quick": place > 0, "seats": seats})
    learners = [player if seat in seats else None for seat in SEATS]
    return review_row(new_id(), noted, learners, place)
