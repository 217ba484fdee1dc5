"""A player's standing, games and chips, read for showing."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from paperpitch import registry
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import chips
from paperpitch.server.services.players.glicko import Rating
from paperpitch.server.services.players.ratings import rating_in
from paperpitch.server.services.players.suggestions import RUN, Suggestion, suggestion
from paperpitch.server.store import Connection, Row, ledger, player_games, standings
from paperpitch.server.store import players as stored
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
    latest: Sequence[Row]


class Page(NamedTuple):
    games: list[Row]
    """Rows of the player's games, the latest first."""
    more: bool


class Profiles:
    def __init__(self, core: Core) -> None:
        self._database = core.database
        self._cache = core.cache

    async def profile(self, player: str) -> Profile:
        return await self._database.read(profile_of, player)

    async def purse(self, player: str) -> Purse | None:
        def read(connection: Connection) -> Purse | None:
            purse = ledger.purse_of(connection, player)
            if purse is None:
                return None
            latest = ledger.statement_of(connection, player, _POSTINGS_SHOWN)
            return Purse(purse.chips, purse.held, chips.is_broke(purse.chips, purse.held), latest)

        return await self._database.read(read)

    async def running(self, player: str) -> list[Table]:
        """Those that wait for this player's move come first, the live ones before the slow."""
        rows = await self._database.read(player_games.running, player, GAMES_A_PAGE)
        tables = [await self._cache.table(row.table_id) for row in rows]
        return sorted(tables, key=lambda table: (not waits_for(table, player), table.slow))

    async def rating_changes(self, table: Table) -> dict[str, tuple[float, float]]:
        """Each player's rating before a finished rated game, and after it."""
        rows = await self._database.read(player_games.at_table, table.seats, table.id)
        return {
            r.player: (r.rating_before, r.rating_after) for r in rows if r.rating_after is not None
        }

    async def next_opponent(self, player: str, table: Table) -> Suggestion | None:
        """After a run of wins or losses against the computer, of which this game is the last."""
        computer, game = table.seats[table.computer or 0], table.game.name
        rows = await self._database.read(player_games.latest_against, player, computer, game, RUN)
        if not rows or rows[0].table_id != table.id:
            return None
        return suggestion(table.state, computer, [row.result for row in rows])

    async def finished(self, player: str, private: bool, before: str | None = None) -> Page:
        """`before` is the table that the last page ended with."""
        most = GAMES_A_PAGE + 1
        rows = await self._database.read(player_games.finished, player, private, before, most)
        return Page(rows[:GAMES_A_PAGE], len(rows) == most)


def waits_for(table: Table, player: str) -> bool:
    return any(table.seats[seat] == player for seat in table.to_move)


def profile_of(connection: Connection, player: str) -> Profile:
    now = time.time()
    row = stored.with_id(connection, player)
    tallies = standings.tallies_of(connection, player)
    rated = standings.ratings_among(connection, [player])
    ratings = {one.game: rating_in(one, now) for one in rated}
    found = []
    for game in registry.names():
        if results := {tally.result: tally.games for tally in tallies if tally.game == game}:
            course = _course(connection, player, game) if game in ratings else []
            found.append(Standing(game, results, ratings.get(game), course))
    return Profile(row.since, row.owner, found) if row else Profile(now, None, found)


def _course(connection: Connection, player: str, game: str) -> list[float]:
    games = player_games.rating_changes(connection, player, game, _GRAPHED_GAMES)[::-1]
    return [one.rating_before for one in games[:1]] + [one.rating_after for one in games]
