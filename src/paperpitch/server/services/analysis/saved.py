"""Saved analyses, which their owners go on changing, and shared positions, which never change."""

import hashlib
import json
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from paperpitch.analysis import tree as trees
from paperpitch.analysis.tree import Tree
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import View
from paperpitch.server.services.analysis.ids import checked_id, new_id, nothing_here
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.services.core import Core
from paperpitch.server.store import Connection, Row, analyses
from paperpitch.server.store.access import advisory_lock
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
    analysis_id: str | None
    version: int | None
    """The one that is being changed."""
    origin: str | None


class SavedAnalyses:
    def __init__(self, core: Core, jobs: AnalysisJobs) -> None:
        self._settings = core.settings
        self._database = core.database
        self._jobs = jobs

    async def written(self, tree: Tree) -> str:
        self._settings.require("analysis")
        return await self._jobs.replay(tree.game, len(tree.nodes), trees.written, tree)

    async def tree_of(self, game: str, text: str) -> View:
        return await self._jobs.replay(game, len(text) // _BYTES_A_MOVE, trees.tree_view, text)

    async def stored(self, analysis_id: str) -> Row:
        self._settings.require("analysis")
        if row := await self._database.read(analyses.with_id, checked_id(analysis_id)):
            return row
        raise nothing_here()

    async def saved_by(self, player: str) -> Sequence[Row]:
        return await self._database.read(analyses.saved_by, player)

    async def own(self, player: str, analysis_id: str | None, origin: str) -> Row | None:
        """The player's saved analysis that has this id, or else this origin."""
        self._settings.require("analysis")
        return await self._database.read(analyses.own, player, *_checked(analysis_id, origin))

    async def share(self, player: str, board: Board) -> str:
        """Sharing the same thing again gives the same link."""
        row = await self._row(player, board)
        shown = f"{player}{board.path}{board.side}".encode() + row["record"]
        analysis_id = hashlib.sha256(shown).hexdigest()[:18]
        row |= {"id": analysis_id, "title": "", "listed": False}
        await self._database.transact(analyses.add, row)
        return analysis_id

    async def save(self, player: str, board: Board, saving: Saving) -> tuple[str, int]:
        """Gives the id and the new version. If the player has no such analysis, it makes one."""
        row = await self._row(player, board) | {"title": saving.title, "listed": True}
        keys, fresh_id = _checked(saving.analysis_id, saving.origin), new_id()

        def put(connection: Connection) -> tuple[str, int]:
            advisory_lock(connection, f"analyses {player}")
            found = analyses.own(connection, player, *keys)
            if found is None:
                _check_room(connection, player)
                fresh = {"id": fresh_id, "version": 1, "origin": saving.origin}
                analyses.add(connection, row | fresh)
                return fresh_id, 1
            if (found.id, found.version) != (saving.analysis_id, saving.version):
                raise Refused("stale", Message("this analysis has been changed somewhere else"))
            analyses.change(connection, found.id, row | {"version": found.version + 1})
            return found.id, found.version + 1

        return await self._database.transact(put)

    async def remove(self, player: str, analysis_id: str) -> None:
        if not await self._database.transact(analyses.remove, player, checked_id(analysis_id)):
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


def _checked(analysis_id: str | None, origin: str | None) -> tuple[str | None, str | None]:
    return analysis_id and checked_id(analysis_id), origin and checked_id(origin)


def _check_room(connection: Connection, player: str) -> None:
    if len(analyses.saved_by(connection, player)) >= MOST_SAVED:
        cause = Message("delete an analysis first; the limit is {most}", most=MOST_SAVED)
        raise Refused("too-many", cause)
