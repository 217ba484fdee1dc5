"""Saved analyses, which their owners go on changing, and shared positions, which never change."""

import hashlib
import json
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, func, select, update

from paperpitch.coaching import tree as trees
from paperpitch.coaching.tree import Tree
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import View
from paperpitch.services.coach.backroom import Backroom
from paperpitch.services.coach.ids import checked_id, new_id, nothing_here
from paperpitch.services.core import Core
from paperpitch.store.access import insert
from paperpitch.store.studies import studies
from paperpitch.tables.refusal import Refused

MOST_SAVED = 500
_BYTES_A_MOVE = 4
"""About the least that a move takes in a record."""


class Studies:
    def __init__(self, core: Core, backroom: Backroom) -> None:
        self._settings = core.settings
        self._database = core.database
        self._backroom = backroom

    async def written(self, tree: Tree) -> str:
        self._settings.require("analysis")
        return await self._backroom.replay(tree.game, len(tree.nodes), trees.written, tree)

    async def tree_of(self, game: str, text: str) -> View:
        return await self._backroom.replay(game, len(text) // _BYTES_A_MOVE, trees.tree_view, text)

    async def stored(self, study_id: str) -> Row[Any]:
        self._settings.require("analysis")
        for row in await self._database.read(
            select(studies).where(studies.c.id == checked_id(study_id))
        ):
            return row
        raise nothing_here()

    async def saved_by(self, player: str) -> Sequence[Row[Any]]:
        query = select(*studies.c["id", "game", "title", "saved_at"])
        theirs = query.where(studies.c.player == player, studies.c.listed)
        return await self._database.read(theirs.order_by(studies.c.saved_at.desc()))

    async def share(self, player: str, tree: Tree, path: Sequence[int]) -> str:
        """Sharing the same thing again gives the same link."""
        row = await self._row(player, tree, path)
        study_id = hashlib.sha256(f"{player}{path}".encode() + row["record"]).hexdigest()[:18]

        def add(connection: Connection) -> None:
            once = insert(connection, studies).on_conflict_do_nothing()
            connection.execute(once.values(id=study_id, title="", listed=False, **row))

        await self._database.transact(add)
        return study_id

    async def save(
        self, player: str, study_id: str | None, title: str, tree: Tree, path: Sequence[int]
    ) -> str:
        """Saves over the player's own study. For any other id it makes a new one."""
        row = await self._row(player, tree, path) | {"title": title, "listed": True}
        theirs, fresh_id = (studies.c.player == player) & studies.c.listed, new_id()

        def put(connection: Connection) -> str:
            if study_id:
                over = update(studies).where(theirs, studies.c.id == checked_id(study_id))
                if connection.execute(over.values(row)).rowcount:
                    return study_id
            if connection.execute(select(func.count()).where(theirs)).scalar_one() >= MOST_SAVED:
                cause = Message("delete an analysis first; the limit is {most}", most=MOST_SAVED)
                raise Refused("too-many", cause)
            connection.execute(studies.insert().values(id=fresh_id, **row))
            return fresh_id

        return await self._database.transact(put)

    async def remove(self, player: str, study_id: str) -> None:
        own = delete(studies).where(
            studies.c.player == player, studies.c.id == checked_id(study_id)
        )
        if not await self._database.transact(lambda connection: connection.execute(own).rowcount):
            raise nothing_here()

    async def _row(self, player: str, tree: Tree, path: Sequence[int]) -> dict[str, Any]:
        return {
            "player": player,
            "game": tree.game,
            "record": (await self.written(tree)).encode(),
            "path": json.dumps(path),
            "saved_at": time.time(),
        }
