"""The arcade's opening explorer."""

import hashlib
import json
from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from paperpitch import records
from paperpitch.analysis.position import Position
from paperpitch.collection.facts import facts_of
from paperpitch.collection.tallies import Tally, continuations, decisions_in, digests_to_look_up
from paperpitch.rules import game_named
from paperpitch.rules.contract import View
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.services.core import Core
from paperpitch.server.store import openings as store
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.view import record_of

Among = Literal["library", "own-moves", "listed"]
"""A player's games and uploads, only the moves that they made in those, or the listed games."""

MOST_MOVES = 40
"""Of a game's first moves, so many are indexed."""
_AT_ONCE = 100
"""Games, which take some tenths of a second."""


class Source(NamedTuple):
    id: str
    at: float
    game: Table | str
    """A table, or an uploaded record."""
    seats: Sequence[int]
    """The shelf's player's."""
    ratings: Sequence[float | None] = ()
    """A table's, by seat."""


class Openings:
    def __init__(self, core: Core, jobs: AnalysisJobs) -> None:
        self._core = core
        self._database = core.database
        self._jobs = jobs

    async def index_some(self, player: str, game: str, among: Among) -> bool:
        """Indexes some of the games that are new. False once there are no more."""
        shelf = self._shelf(player, among)
        tables = await self._database.read(store.new_tables, shelf, game_named(game).name, _AT_ONCE)
        sources = [await self._table(shelf, *row) for row in tables]
        if shelf == player:
            for row in await self._database.read(store.new_uploads, player, game, _AT_ONCE):
                seats = json.loads(row.summary)["seats"]
                sources.append(Source(row.id, row.at, row.record.decode(), seats))
        if sources:
            await self._database.transact(store.add, shelf, await self._jobs.run(indexed, sources))
        return len(sources) >= _AT_ONCE

    async def at(self, player: str, shown: Position, among: Among) -> list[View]:
        shelf, moves = self._shelf(player, among), len(shown.moves)
        digests = await self._jobs.replay(shown.game, moves, _digests, shown)
        rows = await self._database.read(store.tallies, shelf, digests, among == "own-moves")
        tallies = [Tally(*row) for row in rows]
        return await self._jobs.replay(shown.game, moves + len(rows), _listed, shown, tallies)

    def _shelf(self, player: str, among: Among) -> str:
        self._core.settings.require("analysis")
        if among == "listed":
            self._core.settings.require("lobby")
        return store.LISTED if among == "listed" else player

    async def _table(self, shelf: str, table_id: str, at: float) -> Source:
        table = await self._core.cache.load(table_id)
        ratings = await self._database.read(store.ratings_at, table_id, table.seats)
        return Source(
            table_id, at, table, table.held_by(shelf), list(map(ratings.get, table.seats))
        )


def indexed(sources: Sequence[Source]) -> list[tuple[View, list[View]]]:
    return [_rows(source) for source in sources]


def _rows(source: Source) -> tuple[View, list[View]]:
    if isinstance(source.game, Table):
        record, identity = record_of(source.game, {}), source.id
    else:
        (record,), identity = records.read(source.game), source.game
    facts, is_own_table = facts_of(record), isinstance(source.game, Table) and source.seats
    ratings = source.ratings or facts.ratings
    moves = {
        (digest, move.seat, move.text): {
            "digest": digest,
            "seat": move.seat,
            "move": move.text,
            "own": move.seat in source.seats,
            "score": facts.score_of(move.seat),
            "rating": ratings[move.seat],
        }
        for digest, move in islice(decisions_in(record), MOST_MOVES)
    }
    game = {
        "source": source.id,
        "game": record.game,
        "at": source.at,
        "fingerprint": hashlib.sha256(identity.encode()).hexdigest()[:20],
        "seat": source.seats[0] if len(source.seats) == 1 else None,
        "record": records.write(record).encode() if is_own_table else None,
    }
    return game, list(moves.values())


def _digests(shown: Position) -> list[int]:
    return digests_to_look_up(shown.state())


def _listed(shown: Position, tallies: list[Tally]) -> list[View]:
    return [each.as_json() for each in continuations(shown.state(), tallies)]
