"""Tells a player's open pages what the player is waiting for, and which games wait for them.

The database is the truth. Each process reads it for all of its connected players at once, every
few seconds, and at once for a player whom the news names. Lost news therefore only delays a call.
"""

import asyncio
import contextlib
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, or_, select

from paperpitch.server.services.core import Chore, Core
from paperpitch.server.services.runtime.batches import Batches
from paperpitch.server.services.runtime.pubsub import News
from paperpitch.server.store import tournaments
from paperpitch.server.store.lobby import seeks
from paperpitch.server.store.player_games import sittings
from paperpitch.server.store.schema import tables
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.view import Update

_SWEEP_SECONDS = 2
# A page answers each frame by renewing its search, since a hidden tab's own timers are slowed.
_SEARCHING_BEAT_SECONDS = 2
_BEAT_SECONDS = 8
_DORMANT_SECONDS = 60
_PLAYERS_A_QUERY = 400
_MOST_GAMES = 10


class Game(NamedTuple):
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


class Outlook(NamedTuple):
    games: tuple[Game, ...]
    search: Search | None
    expecting: bool
    """A call may come, so even a hidden tab should listen."""


@dataclass(eq=False)
class _Page:
    at: str | None
    """The table that it shows, and follows by itself."""
    outlook: Outlook | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class _Rows(NamedTuple):
    seeks: dict[str, Row[Any]]
    sittings: dict[str, list[Row[Any]]]
    entrants: set[str]


def nudge(news: News, *players: str) -> None:
    """Has these players' outlooks read again at once, in every process."""
    for player in players:
        news.publish(f"summons:{player}", b"")


class Summons:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._pages: dict[str, set[_Page]] = {}
        self._tables: dict[str, Table] = {}
        # One reader serves both the sweep and the news, so an old reading never follows a new one.
        self._stale: Batches[None] = Batches(self._refresh)
        core.rooms.written.append(self._announce)
        core.chores.append(Chore(_SWEEP_SECONDS, self._sweep))
        core.closing.append(self._stale.close)

    async def outlook(self, player: str, at: str | None) -> Outlook:
        rows = await self._core.database.inspect(partial(_read, [player]))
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
            with self._core.news.listening(
                f"summons:{player}", lambda _: self._stale.add(player, None)
            ):
                yield page
        finally:
            self._pages[player].remove(page)
            if not self._pages[player]:
                del self._pages[player]

    def _announce(self, update: Update) -> None:
        table = update.table
        if not table.has_computer and (update.kind != "moved" or table.outcome):
            nudge(self._core.news, *{table.host, *table.seats})

    async def _sweep(self) -> None:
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
            rows = await self._core.database.inspect(partial(_read, some))
            for player, page in pages:
                outlook = await self._outlook(rows, player, page.at)
                if outlook != page.outlook:
                    page.outlook = outlook
                    page.changed.set()

    async def _outlook(self, rows: _Rows, player: str, at: str | None) -> Outlook:
        elsewhere = [row for row in rows.sittings.get(player, ()) if row.table_id != at]
        begun = [row for row in elsewhere if row.opponent][:_MOST_GAMES]
        games = [await self._game(await self._table(row), player) for row in begun]
        search = _search(rows.seeks[player]) if player in rows.seeks else None
        expecting = bool(elsewhere or (search and not search.table) or player in rows.entrants)
        return Outlook(tuple(filter(None, games)), search, expecting)

    async def _table(self, row: Row[Any]) -> Table:
        """A table is read again only when its log has grown."""
        room = self._core.rooms.at_rest(row.table_id)
        table = room.table if room else self._tables.get(row.table_id)
        if table is None or table.seq < row.seq:
            table = await self._core.rooms.table(row.table_id)
        self._tables[table.id] = table
        return table

    async def _game(self, table: Table, player: str) -> Game | None:
        if table.outcome or player not in table.seats:
            return None
        seat, terms = table.seats.index(player), table.terms
        turn = table.next_numbers[seat] if table.clock and seat in table.to_move else None
        unseen = not table.has_come(seat)
        return Game(
            table.id, table.game.name, terms.rated, terms.stake, bool(terms.event), unseen, turn
        )


def _search(seek: Row[Any]) -> Search:
    dormant = seek.until < time.time() - _DORMANT_SECONDS
    return Search(seek.since, seek.game, seek.clock, seek.rated, seek.opened, dormant)


def _read(players: Collection[str], connection: Connection) -> _Rows:
    # A search whose table a crash left unopened still runs, and its next renewal opens the table.
    sought = (
        select(seeks, tables.c.id.label("opened"))
        .outerjoin(tables, tables.c.id == seeks.c.table_id)
        .where(seeks.c.player.in_(players))
    )
    opponent = sittings.c.opponent
    with_another = (opponent != sittings.c.player) & opponent.not_in(list(COMPUTERS))
    running = (
        select(sittings.c.player, sittings.c.table_id, opponent, tables.c.seq)
        .join(tables, tables.c.id == sittings.c.table_id)
        .where(sittings.c.player.in_(players), sittings.c.shelf == "running")
        .where(or_(opponent.is_(None), with_another))
        .order_by(sittings.c.at.desc())
    )
    # An event that is over counts too, since its organiser may add a round.
    entrant = tournaments.people.c.player
    entered = select(entrant).where(entrant.in_(players)).distinct()
    seeks_of = {row.player: row for row in connection.execute(sought)}
    sittings_of: dict[str, list[Any]] = defaultdict(list)
    for row in connection.execute(running):
        sittings_of[row.player].append(row)
    return _Rows(seeks_of, sittings_of, set(connection.scalars(entered)))
