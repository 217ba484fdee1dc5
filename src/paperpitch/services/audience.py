"""Who is connected to each table, and the news that each connection is owed."""

import asyncio
import json
import time
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

from paperpitch.services.history import History
from paperpitch.services.news import News
from paperpitch.services.rooms import Rooms
from paperpitch.services.workers import Workers, needs_compiling
from paperpitch.tables.holders import COMPUTERS
from paperpitch.tables.table import Table
from paperpitch.tables.view import Update, event_view

# A slow reader holds no more than this; what falls out is read back from the database.
_UPDATES_KEPT = 32
_TOLD_KEPT = 128


class Connection:
    def __init__(self, player: str | None) -> None:
        self.player = player
        self.updates: deque[Update] = deque(maxlen=_UPDATES_KEPT)
        self.told: deque[dict[str, Any]] = deque(maxlen=_TOLD_KEPT)
        self.latest = 0
        """The last `seq` that the database was seen to have."""
        self.heartbeat_due = True
        self.woken = asyncio.Event()

    def beat(self, latest: int = 0) -> None:
        self.latest = max(self.latest, latest)
        self.heartbeat_due = True
        self.woken.set()

    def hear(self, message: bytes) -> None:
        players, frame = json.loads(message)
        if players is None or self.player in players:
            self.told.append(frame)
            self.woken.set()


class Audience:
    def __init__(self, rooms: Rooms, history: History, workers: Workers, news: News) -> None:
        self._news = news
        self._rooms = rooms
        self._history = history
        self._workers = workers
        self._connections: dict[str, set[Connection]] = {}
        rooms.observers.append(self._spread)

    async def frames(
        self, table_id: str, player: str | None, after: int | None
    ) -> AsyncGenerator[dict[str, Any], None]:
        """Every event after `after` (None: from now on), once and in order, and heartbeats."""
        with self._connected(table_id, player) as connection:
            table = await self._rooms.table(table_id)
            if self._is_compiling(table):
                warmed = self._workers.warmed(table.game.name)
                warmed.add_done_callback(lambda _: connection.beat())
            sent = table.seq if after is None else min(after, table.seq)
            connection.beat(table.seq)
            while True:
                connection.woken.clear()
                async for update in self._owed(table_id, connection, sent):
                    sent = update.table.seq
                    table = max(table, update.table, key=lambda t: t.seq)
                    yield event_view(update, player)
                while connection.told:
                    yield connection.told.popleft()
                if connection.heartbeat_due:
                    connection.heartbeat_due = False
                    yield self._heartbeat(table)
                await connection.woken.wait()

    def tell(self, table_id: str, frame: dict[str, Any], players: list[str] | None = None) -> None:
        """Sends a frame that is no event to these players' sockets, or to all. It may be lost."""
        self._news.publish(f"told:{table_id}", json.dumps([players, frame]).encode())

    async def present(self, table_id: str) -> set[str | None]:
        """Who has a socket open at this table."""
        return {connection.player for connection in self._connections.get(table_id, ())}

    async def beat(self) -> None:
        for table_id, seq in (await self._rooms.refresh(list(self._connections))).items():
            self._beat_at(table_id, seq)

    async def _owed(
        self, table_id: str, connection: Connection, sent: int
    ) -> AsyncIterator[Update]:
        while connection.updates:
            update = connection.updates.popleft()
            if update.table.seq == sent + 1 and update.animated:
                sent += 1
                yield update
        async for update in self._history.updates(table_id, sent, connection.latest):
            yield update

    def _heartbeat(self, table: Table) -> dict[str, Any]:
        here = {connection.player for connection in self._connections[table.id]}
        return {
            "type": "heartbeat",
            "seq": table.seq,
            "present": [holder in here or holder in COMPUTERS for holder in table.seats],
            "spectators": len(here - {table.host, *table.seats}),
            "now": time.time(),
            "compiling": self._is_compiling(table),
        }

    def _is_compiling(self, table: Table) -> bool:
        return needs_compiling(table) and not self._workers.is_warm(table.game.name)

    @contextmanager
    def _connected(self, table_id: str, player: str | None) -> Iterator[Connection]:
        connection = Connection(player)
        self._connections.setdefault(table_id, set()).add(connection)
        self._beat_at(table_id)
        try:
            with self._news.listening(f"told:{table_id}", connection.hear):
                yield connection
        finally:
            self._connections[table_id].remove(connection)
            if not self._connections[table_id]:
                del self._connections[table_id]
            self._beat_at(table_id)

    def _beat_at(self, table_id: str, latest: int = 0) -> None:
        for connection in self._connections.get(table_id, ()):
            connection.beat(latest)

    def _spread(self, update: Update) -> None:
        for connection in self._connections.get(update.table.id, ()):
            connection.updates.append(update)
            connection.latest = max(connection.latest, update.table.seq)
            connection.woken.set()
