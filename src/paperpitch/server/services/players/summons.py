"""Tells a player's open pages which games wait for them, and what they are searching for.

Each process reads the database for all of its connected players every few seconds. It reads at once
for a player who is named on pub-sub, so a lost message only delays a call.
"""

import asyncio
import contextlib
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from paperpitch.server.services.core import Core
from paperpitch.server.services.runtime.batches import Batches
from paperpitch.server.services.runtime.pubsub import PubSub
from paperpitch.server.store import Connection, Row, challenges, player_games, seeks, tournaments
from paperpitch.server.store.players import Person
from paperpitch.server.tables.ending import rematch_id
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.view import Update

SWEEP_SECONDS = 2
# A page answers each frame by renewing its search, since a hidden tab's own timers are slowed.
_SEARCHING_BEAT_SECONDS = 2
_BEAT_SECONDS = 8
_DORMANT_SECONDS = 60
_PLAYERS_A_QUERY = 400
_MOST_GAMES = 10


class RunningGame(NamedTuple):
    """A running game against another person or a bot account."""

    table: str
    game: str
    rated: bool
    stake: int
    event: bool
    unseen: bool
    """The player has not come to it since it began."""
    turn: int | None
    """The number of the player's next move, while their clock runs."""
    rematch: bool
    """It is the rematch of the table that the page shows."""


class Search(NamedTuple):
    since: float
    """Tells it from the player's other searches."""
    game: str
    clock: str
    rated: bool
    table: str | None
    """The game that it has led to."""
    dormant: bool
    """No page has renewed it for a minute, so a newly opened page leaves it alone."""


class Challenge(NamedTuple):
    table: str
    game: str
    sender: Person


class Outlook(NamedTuple):
    games: tuple[RunningGame, ...]
    search: Search | None
    expecting: bool
    """A call may come, so even a hidden tab should listen."""
    challenges: tuple[Challenge, ...]
    next_table: str | None
    """Of the slow games that wait for the player's move, the most pressing."""


@dataclass(eq=False)
class _Page:
    at: str | None
    """The table that it shows, and follows by itself."""
    outlook: Outlook | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class _Rows(NamedTuple):
    seeks: dict[str, Row]
    games: dict[str, list[Row]]
    entrants: set[str]
    challenges: dict[str, list[Row]]


def nudge(pubsub: PubSub, *players: str) -> None:
    """Makes every process read these players' games and searches again at once."""
    for player in players:
        pubsub.publish(f"summons:{player}", b"")


class Summons:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._pages: dict[str, set[_Page]] = {}
        self._tables: dict[str, Table] = {}
        # One reader serves both the sweep and pub-sub, so an old result never follows a new one.
        self._stale: Batches[None] = Batches(self._refresh)

    def close(self) -> None:
        self._stale.close()

    async def outlook(self, player: str, at: str | None) -> Outlook:
        rows = await self._core.database.read(_read, [player])
        return await self._outlook(rows, player, at)

    async def outlooks(self, player: str, at: str | None) -> AsyncGenerator[Outlook, None]:
        """Gives the outlook at first, on each change, and again as a heartbeat."""
        with self._connected(player, _Page(at)) as page:
            while True:
                search = page.outlook and page.outlook.search
                searching = search and not (search.table or search.dormant)
                with contextlib.suppress(TimeoutError):
                    beat = _SEARCHING_BEAT_SECONDS if searching else _BEAT_SECONDS
                    async with asyncio.timeout(beat):
                        await page.changed.wait()
                page.changed.clear()
                if page.outlook:
                    yield page.outlook

    @contextlib.contextmanager
    def _connected(self, player: str, page: _Page) -> Iterator[_Page]:
        self._pages.setdefault(player, set()).add(page)
        self._stale.add(player, None)
        try:
            with self._core.pubsub.listening(
                f"summons:{player}", lambda _: self._stale.add(player, None)
            ):
                yield page
        finally:
            self._pages[player].remove(page)
            if not self._pages[player]:
                del self._pages[player]

    def announce(self, update: Update) -> None:
        table = update.table
        if not table.has_computer and (update.kind != "moved" or table.outcome or table.slow):
            nudge(self._core.pubsub, *{table.host, table.invited or table.host, *table.seats})

    async def sweep(self) -> None:
        self._tables = {
            table_id: table
            for table_id, table in self._tables.items()
            if not table.outcome and not self._pages.keys().isdisjoint(table.seats)
        }
        for player in self._pages:
            self._stale.add(player, None)

    async def _refresh(self, stale: dict[str, None]) -> None:
        players = [player for player in stale if player in self._pages]
        for first in range(0, len(players), _PLAYERS_A_QUERY):
            some = players[first : first + _PLAYERS_A_QUERY]
            pages = [(player, page) for player in some for page in self._pages.get(player, ())]
            rows = await self._core.database.read(_read, some)
            for player, page in pages:
                outlook = await self._outlook(rows, player, page.at)
                if outlook != page.outlook:
                    page.outlook = outlook
                    page.changed.set()

    async def _outlook(self, rows: _Rows, player: str, at: str | None) -> Outlook:
        elsewhere = [row for row in rows.games.get(player, ()) if row.table_id != at]
        # A slow game calls nobody away from what they are doing.
        due = [(row.due_at, row.table_id) for row in elsewhere if row.due_at is not None]
        elsewhere = [row for row in elsewhere if not row.slow]
        begun = [row for row in elsewhere if row.opponent][:_MOST_GAMES]
        games = [await self._game(await self._table(row), player, at) for row in begun]
        search = _search(rows.seeks[player]) if player in rows.seeks else None
        expecting = bool(elsewhere or (search and not search.table) or player in rows.entrants)
        challenged = tuple(
            Challenge(row.table_id, row.game, Person(row.sender, row.name, row.kind or "guest"))
            for row in rows.challenges.get(player, ())
            if row.table_id != at
        )
        next_table = min(due)[1] if due else None
        return Outlook(tuple(filter(None, games)), search, expecting, challenged, next_table)

    async def _table(self, row: Row) -> Table:
        """A table is read again only when its log has grown."""
        table = self._core.cache.peek(row.table_id) or self._tables.get(row.table_id)
        if table is None or table.seq < row.seq:
            table = await self._core.cache.table(row.table_id)
        self._tables[table.id] = table
        return table

    async def _game(self, table: Table, player: str, at: str | None) -> RunningGame | None:
        if table.outcome or player not in table.seats:
            return None
        seat, terms = table.seats.index(player), table.terms
        turn = table.next_numbers[seat] if table.clock and seat in table.to_move else None
        unseen = not table.has_come(seat)
        event, rematch = bool(terms.event), at is not None and table.id == rematch_id(at)
        return RunningGame(
            table.id, table.game.name, terms.rated, terms.stake, event, unseen, turn, rematch
        )


def _search(seek: Row) -> Search:
    dormant = seek.until < time.time() - _DORMANT_SECONDS
    return Search(seek.since, seek.game, seek.clock, seek.rated, seek.opened, dormant)


def _read(connection: Connection, players: Collection[str]) -> _Rows:
    # A search whose table a crash left unopened still runs, and its next renewal opens the table.
    searches = {row.player: row for row in seeks.of_players(connection, players)}
    games: dict[str, list[Row]] = defaultdict(list)
    for row in player_games.waiting_or_contested(connection, players):
        games[row.player].append(row)
    received: dict[str, list[Row]] = defaultdict(list)
    for row in challenges.received(connection, players):
        received[row.receiver].append(row)
    # A tournament that is over counts too, since its organiser may add a round.
    return _Rows(searches, games, tournaments.entrants_among(connection, players), received)
