"""Knows who is connected to each table, and sends each socket its events and heartbeats."""

import asyncio
import itertools
import time
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

import orjson

from paperpitch.rules.contract import View
from paperpitch.server.services.runtime.batches import Batches
from paperpitch.server.services.runtime.pubsub import PubSub
from paperpitch.server.services.runtime.workers import Workers
from paperpitch.server.services.tables.cache import TableCache
from paperpitch.server.services.tables.connection import Connection, Frame
from paperpitch.server.services.tables.history import History
from paperpitch.server.store.access import Unavailable
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.view import EventFrames, Update, event_view

HEARTBEAT_SECONDS = 4
ROUNDS = 80
"""Tables take turns at their heartbeats, so that ten thousand sockets hold up no move."""

# While pub-sub is down, a table reads its log this many times as often.
_LOOKS_WHILE_BROKEN = 8
_LOOK_SECONDS = 3

_Presence = dict[str | None, bool]
"""Who has a socket at a table, and whether any of theirs is not away."""


class _Audience:
    """The sockets that this process has at one table, and who is present on other processes."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.connections: set[Connection] = set()
        self.elsewhere: _Presence = {}
        self.cleanup = ExitStack()

    @property
    def here(self) -> _Presence:
        return _merged((connection.player, not connection.away) for connection in self.connections)

    @property
    def everywhere(self) -> _Presence:
        return (
            _merged([*self.here.items(), *self.elsewhere.items()]) if self.elsewhere else self.here
        )


class Broadcaster:
    def __init__(
        self, cache: TableCache, history: History, workers: Workers, pubsub: PubSub
    ) -> None:
        self._pubsub = pubsub
        self._cache = cache
        self._history = history
        self._workers = workers
        self._audiences: dict[str, _Audience] = {}
        self._rounds: list[set[str]] = [set() for _ in range(ROUNDS)]
        self._turn = _turn_now()
        self._behind: Batches[tuple[int, View | None] | None] = Batches(cache.follow)
        self._presence_reads: Batches[None] = Batches(self._read_presence)
        self._changes: Batches[None] = Batches(self._show_changes)
        self.on_leaving: list[Callable[[Table, str], None]] = []
        """Each is told when a seated player's last socket at a table has closed."""

    @property
    def sockets(self) -> int:
        return sum(len(audience.connections) for audience in list(self._audiences.values()))

    async def frames(
        self, table_id: str, connection: Connection, after: int | None
    ) -> AsyncGenerator[Frame, None]:
        """Every event after `after`, once and in order, and heartbeats. None means from now on.

        While nothing is queued for the connection, frames bypass this and go to its `shortcut`.
        """
        table = await self._cache.table(table_id)
        player = connection.player
        connection.sent = table.seq if after is None else min(after, table.seq)
        connection.latest = table.seq
        with self._connected(table, connection) as audience:
            if self._workers.is_compiling_for(table):
                warmed = self._workers.ready_for(table)
                warmed.add_done_callback(lambda _: connection.queue_heartbeat())
            while True:
                if connection.updates:
                    update = connection.updates.popleft()
                    if update.table.seq == connection.sent + 1 and update.animated:
                        connection.sent += 1
                        yield event_view(update, player)
                elif connection.sent < connection.latest:
                    until = connection.latest
                    async for update in self._history.updates(table_id, connection.sent, until):
                        yield event_view(update, player)
                    connection.sent = until
                elif connection.other_frames:
                    yield connection.other_frames.popleft()
                elif connection.heartbeat_due:
                    connection.heartbeat_due = False
                    yield self._heartbeat(audience)
                else:
                    await connection.wait_for_work()

    def tell(self, table_id: str, frame: Frame, players: list[str] | None = None) -> None:
        """Sends a frame that is no event to these players' sockets, or to all. It may be lost."""
        self._pubsub.publish(f"table:{table_id}", orjson.dumps(["frame", frame, players]))

    def set_away(self, table_id: str, connection: Connection, away: bool) -> None:
        if connection.away != away:
            connection.away = away
            self._changes.add(table_id, None)

    async def connected(self, table_id: str) -> set[str | None]:
        """Who has a socket open at this table, on any process."""
        return set(await self._presence_at(table_id))

    async def present(self, table_id: str) -> set[str | None]:
        """Who has a socket at this table that is not away."""
        return {player for player, there in (await self._presence_at(table_id)).items() if there}

    async def _presence_at(self, table_id: str) -> _Presence:
        presence = await self._pubsub.presence([f"present:{table_id}"])
        audience = self._audiences.get(table_id)
        if presence is None:
            return audience.everywhere if audience else {}
        return _merged(
            [*_decoded(presence[0]).items(), *(audience.here.items() if audience else ())]
        )

    async def beat(self) -> None:
        """Gives a heartbeat to the rounds whose turn has come, once they are level with the log."""
        last, self._turn = self._turn, _turn_now()
        due = {turn % ROUNDS for turn in range(last, self._turn)[-ROUNDS:]}
        stride = ROUNDS // _LOOKS_WHILE_BROKEN if self._pubsub.broken else ROUNDS
        looked = {turn % stride for turn in due}
        rounds = [ids for turn in looked for ids in self._rounds[turn::stride]]
        # Without the database, a page should stay connected, and be told why its move is refused.
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_LOOK_SECONDS):
                await self._cache.refresh([*itertools.chain(*rounds)])
        for table_id in itertools.chain(*(self._rounds[turn] for turn in due)):
            self._beat_at(self._audiences[table_id])

    def close(self) -> None:
        for batches in (self._behind, self._presence_reads, self._changes):
            batches.close()

    def _heartbeat(self, audience: _Audience) -> Frame:
        table, present = audience.table, audience.everywhere
        return {
            "type": "heartbeat",
            "seq": table.seq,
            "present": [present.get(holder, holder in COMPUTERS) for holder in table.seats],
            "host_present": present.get(table.host, False),
            "spectators": len(present.keys() - {table.host, *table.seats}),
            "now": time.time(),
            "compiling": self._workers.is_compiling_for(table),
            "hurried": "level5" in table.seats
            and not table.outcome
            and self._workers.thinking.hurried,
        }

    @contextmanager
    def _connected(self, table: Table, connection: Connection) -> Iterator[_Audience]:
        audience = self._audiences.get(table.id) or self._new_audience(table)
        audience.connections.add(connection)
        self._changes.add(table.id, None)
        try:
            yield audience
        finally:
            audience.connections.remove(connection)
            self._changes.add(table.id, None)
            self._note_leaving(audience, connection.player)
            if not audience.connections:
                audience.cleanup.close()

    def _note_leaving(self, audience: _Audience, player: str | None) -> None:
        seated = player in audience.table.seats
        if player and seated and player not in audience.everywhere:
            for listener in self.on_leaving:
                listener(audience.table, player)

    def _new_audience(self, table: Table) -> _Audience:
        audience = self._audiences[table.id] = _Audience(table)
        audience.cleanup.enter_context(self._cache.watching(table))
        its_round = min(self._rounds, key=len)
        its_round.add(table.id)
        audience.cleanup.callback(its_round.remove, table.id)
        audience.cleanup.callback(self._audiences.pop, table.id)
        hear, missed = partial(self._hear, audience), partial(self._look_again, table.id)
        audience.cleanup.enter_context(self._pubsub.listening(f"table:{table.id}", hear, missed))
        return audience

    def _hear(self, audience: _Audience, message: bytes) -> None:
        match orjson.loads(message):
            case ["frame", frame, players]:
                for connection in audience.connections:
                    if players is None or connection.player in players:
                        connection.tell(frame)
            case ["event", seq, animation]:
                self._behind.add(audience.table.id, (seq, animation))
            case ["present"]:
                self._presence_reads.add(audience.table.id, None)

    def _look_again(self, table_id: str) -> None:
        self._behind.add(table_id, None)
        self._presence_reads.add(table_id, None)

    async def _show_changes(self, table_ids: dict[str, None]) -> None:
        for table_id in table_ids:
            audience = self._audiences.get(table_id)
            here = orjson.dumps([*audience.here.items()]) if audience else None
            self._pubsub.set_presence(f"present:{table_id}", here)
            self._pubsub.tell_others(f"table:{table_id}", orjson.dumps(["present"]))
            if audience:
                self._beat_at(audience)

    async def _read_presence(self, table_ids: dict[str, None]) -> None:
        presence = await self._pubsub.presence([f"present:{table_id}" for table_id in table_ids])
        for table_id, values in zip(table_ids, presence or (), strict=False):
            audience = self._audiences.get(table_id)
            if audience and audience.elsewhere != (elsewhere := _decoded(values)):
                audience.elsewhere = elsewhere
                self._beat_at(audience)

    def _beat_at(self, audience: _Audience) -> None:
        heartbeat = orjson.dumps(self._heartbeat(audience))
        for connection in audience.connections:
            if not connection.send_now(heartbeat):
                connection.queue_heartbeat()

    def broadcast(self, update: Update) -> None:
        table = update.table
        audience = self._audiences.get(table.id)
        if audience is None or table.seq <= audience.table.seq:
            return
        audience.table = table
        written = EventFrames(update)
        frames: dict[str | None, bytes] = {}
        for connection in audience.connections:
            if connection.idle and connection.sent + 1 == table.seq and update.animated:
                # All who watch are shown the same.
                player = connection.player
                known = player in table.seats or player == table.host or player in table.former
                viewer = player if known else None
                if viewer not in frames:
                    frames[viewer] = written.for_player(viewer)
                if connection.send_now(frames[viewer]):
                    connection.sent = table.seq
                    continue
            connection.queue_event(update)

    def tell_other_processes(self, update: Update) -> None:
        """They read the event itself from the log. Only its animation is taken on trust."""
        message: list[Any] = ["event", update.table.seq, update.animation]
        self._pubsub.tell_others(f"table:{update.table.id}", orjson.dumps(message))


def _merged(sockets: Iterable[tuple[str | None, bool]]) -> _Presence:
    present: _Presence = {}
    for player, there in sockets:
        present[player] = there or present.get(player, False)
    return present


def _decoded(values: list[bytes]) -> _Presence:
    return _merged(socket for value in values for socket in orjson.loads(value))


def _turn_now() -> int:
    return int(time.monotonic() * ROUNDS / HEARTBEAT_SECONDS)
