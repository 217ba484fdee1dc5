"""Saved analyses, which their owners go on changing, and shared positions, which never change."""

import hashlib
import json
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, delete, func, select, update

from paperpitch.analysis import tree as trees
from paperpitch.analysis.tree import Tree
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import View
from paperpitch.server.services.analysis.ids import checked_id, new_id, nothing_here
from paperpitch.server.services.analysis.jobs import Backroom
from paperpitch.server.services.core import Core
from paperpitch.server.store.access import exclude, insert
from paperpitch.server.store.analyses import studies
from paperpitch.server.tables.refusal import Refused

MOST_SAVED = 500
_BYTES_A_MOVE = 4
"""About the least that a move takes in a record."""


class Board(NamedTuple):
    """What an analysis board shows."""

    tree: Tree
    path: Sequence[int]
    side: int | None


class Saving(NamedTuple):
    title: str
    study_id: str | None
    version: int | None
    """The one that is being changed."""
    origin: str | None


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

    async def own(self, player: str, study_id: str | None, origin: str) -> Row[Any] | None:
        """The player's saved analysis that has this id, or else this origin."""
        self._settings.require("analysis")
        return next(iter(await self._database.read(_own(player, study_id, origin))), None)

    async def share(self, player: str, board: Board) -> str:
        """Sharing the same thing again gives the same link."""
        row = await self._row(player, board)
        shown = f"{player}{board.path}{board.side}".encode() + row["record"]
        study_id = hashlib.sha256(shown).hexdigest()[:18]

        def add(connection: Connection) -> None:
            once = insert(connection, studies).on_conflict_do_nothing()
            connection.execute(once.values(id=study_id, title="", listed=False, **row))

        await self._database.transact(add)
        return study_id

    async def save(self, player: str, board: Board, saving: Saving) -> tuple[str, int]:
        """Gives the id and the new version. If the player has no such analysis, it makes one."""
        row = await self._row(player, board) | {"title": saving.title, "listed": True}
        query, fresh_id = _own(player, saving.study_id, saving.origin), new_id()

        def put(connection: Connection) -> tuple[str, int]:
            exclude(connection, f"studies {player}")
            found = connection.execute(query).first()
            if found is None:
                _check_room(connection, player)
                fresh = {"id": fresh_id, "version": 1, "origin": saving.origin}
                connection.execute(studies.insert().values(row | fresh))
                return fresh_id, 1
            if (found.id, found.version) != (saving.study_id, saving.version):
                raise Refused("stale", Message("this analysis has been changed somewhere else"))
            over = update(studies).where(studies.c.id == found.id)
            connection.execute(over.values(row | {"version": found.version + 1}))
            return found.id, found.version + 1

        return await self._database.transact(put)

    async def remove(self, player: str, study_id: str) -> None:
        own = delete(studies).where(
            studies.c.player == player, studies.c.id == checked_id(study_id)
        )
        if not await self._database.transact(lambda connection: connection.execute(own).rowcount):
            raise nothing_here()

    async def _row(self, player: str, board: Board) -> dict[str, Any]:
        return {
            "player": player,
            "game": board.tree.game,
            "record": (await self.written(board.tree)).encode(),
            "path": json.dumps(board.path),
            "side": board.side,
            "saved_at": time.time(),
        }


def _own(player: str, study_id: str | None, origin: str | None) -> Select[Any]:
    """The one with the id goes before any with the origin."""
    by_id = studies.c.id.in_([checked_id(study_id)] if study_id else [])
    by_origin = studies.c.origin.in_([checked_id(origin)] if origin else [])
    query = select(studies).where(studies.c.player == player, studies.c.listed, by_id | by_origin)
    is_named = studies.c.id == (study_id or "")
    return query.order_by(is_named.desc(), studies.c.saved_at.desc()).limit(1)


def _check_room(connection: Connection, player: str) -> None:
    saved = select(func.count()).where(studies.c.player == player, studies.c.listed)
    if connection.execute(saved).scalar_one() >= MOST_SAVED:
        cause = Message("delete an analysis first; the limit is {most}", most=MOST_SAVED)
        raise Refused("too-many", cause)
