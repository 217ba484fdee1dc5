"""A player's standing, games and chips, read for showing."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from paperpitch import registry
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import chips
from paperpitch.server.services.players.glicko import Rating
from paperpitch.server.services.players.ratings import rating_in
from paperpitch.server.store import ledger, standings
from paperpitch.server.store.player_games import Place, Shelf, on_shelf, ratings_of, sittings
from paperpitch.server.store.players import players
from paperpitch.server.tables.table import Table

GAMES_A_PAGE = 20
_GRAPHED_GAMES = 100
_POSTINGS_SHOWN = 10


class Standing(NamedTuple):
    game: str
    results: dict[str, int]
    rating: Rating | None
    course: list[float]
    """The rating before the latest rated games, and after each."""


class Profile(NamedTuple):
    since: float
    owner: str | None
    standings: list[Standing]


class Purse(NamedTuple):
    chips: int
    held: int
    broke: bool
    latest: Sequence[Row[Any]]


class Page(NamedTuple):
    games: list[Row[Any]]
    """Rows of `sittings`, the latest first."""
    more: bool


class Profiles:
    def __init__(self, core: Core) -> None:
        self._database = core.database
        self._rooms = core.rooms

    async def profile(self, player: str) -> Profile:
        return await self._database.inspect(lambda connection: profile_of(connection, player))

    async def purse(self, player: str) -> Purse | None:
        def read(connection: Connection) -> Purse | None:
            purse = connection.execute(ledger.purse_of(player)).first()
            if purse is None:
                return None
            latest = connection.execute(ledger.statement_of(player).limit(_POSTINGS_SHOWN)).all()
            return Purse(purse.chips, purse.held, chips.is_broke(purse.chips, purse.held), latest)

        return await self._database.inspect(read)

    async def running(self, player: str) -> list[Table]:
        """Those that wait for this player's move come first."""
        rows = await self._database.read(on_shelf(player, "running").limit(GAMES_A_PAGE))
        tables = [await self._rooms.table(row.table_id) for row in rows]
        return sorted(tables, key=lambda table: not waits_for(table, player))

    async def rating_changes(self, table: Table) -> dict[str, tuple[float, float]]:
        """Each player's rating before a finished rated game, and after it."""
        its = sittings.c.player.in_(table.seats), sittings.c.table_id == table.id
        rows = await self._database.read(select(sittings).where(*its))
        return {
            r.player: (r.rating_before, r.rating_after) for r in rows if r.rating_after is not None
        }

    async def finished(self, player: str, private: bool, before: str | None = None) -> Page:
        """`before` is the table that the last page ended with."""
        shelves: list[Shelf] = ["listed", "private"] if private else ["listed"]

        def read(connection: Connection) -> Page:
            place = _place(connection, player, before) if before else None
            rows: list[Row[Any]] = []
            for shelf in shelves:
                rows += connection.execute(on_shelf(player, shelf, place).limit(GAMES_A_PAGE + 1))
            rows.sort(key=lambda row: (row.at, row.table_id), reverse=True)
            return Page(rows[:GAMES_A_PAGE], len(rows) > GAMES_A_PAGE)

        return await self._database.inspect(read)


def waits_for(table: Table, player: str) -> bool:
    return any(table.seats[seat] == player for seat in table.to_move)


def profile_of(connection: Connection, player: str) -> Profile:
    now = time.time()
    row = connection.execute(select(players).where(players.c.id == player)).first()
    tallies = connection.execute(standings.tallies_of(player)).all()
    rated = connection.execute(standings.ratings_among([player]))
    ratings = {one.game: rating_in(one, now) for one in rated}
    found = []
    for game in registry.names():
        if results := {tally.result: tally.games for tally in tallies if tally.game == game}:
            course = _course(connection, player, game) if game in ratings else []
            found.append(Standing(game, results, ratings.get(game), course))
    return Profile(row.since, row.owner, found) if row else Profile(now, None, found)


def _course(connection: Connection, player: str, game: str) -> list[float]:
    games = connection.execute(ratings_of(player, game).limit(_GRAPHED_GAMES)).all()[::-1]
    return [one.rating_before for one in games[:1]] + [one.rating_after for one in games]


def _place(connection: Connection, player: str, table_id: str) -> Place | None:
    its = sittings.c.player == player, sittings.c.table_id == table_id
    at = connection.scalar(select(sittings.c.at).where(*its))
    return None if at is None else (at, table_id)
