"""Who is connected to each table, and the news that each connection is owed."""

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
from paperpitch.server.services.runtime.pubsub import News
from paperpitch.server.services.runtime.workers import Workers, needs_compiling
from paperpitch.server.services.tables.cache import Rooms
from paperpitch.server.services.tables.connection import Connection, Frame
from paperpitch.server.services.tables.history import History
from paperpitch.server.store.access import Unavailable
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.view import Update, event_view, event_views

HEARTBEAT_SECONDS = 4
ROUNDS = 80
"""Tables take turns at their heartbeats, so that ten thousand sockets hold up no move."""

# Without news from the other processes, a table looks at its log this many times as often.
_LOOKS_WHILE_BROKEN = 8
_LOOK_SECONDS = 3

_Roll = dict[str | None, bool]
"""Who has a socket at a table, and whether any of theirs is not away."""


class _Gathering:
    """This process's part of a table's audience."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.connections: set[Connection] = set()
        self.elsewhere: _Roll = {}
        self.ending = ExitStack()

    @property
    def here(self) -> _Roll:
        return _roll((connection.player, not connection.away) for connection in self.connections)

    @property
    def everywhere(self) -> _Roll:
        return _roll([*self.here.items(), *self.elsewhere.items()]) if self.elsewhere else self.here


class Audience:
    def __init__(self, rooms: Rooms, history: History, workers: Workers, news: News) -> None:
        self._news = news
        self._rooms = rooms
        self._history = history
        self._workers = workers
        self._gatherings: dict[str, _Gathering] = {}
        self._rounds: list[set[str]] = [set() for _ in range(ROUNDS)]
        self._turn = _turn_now()
        self._behind: Batches[tuple[int, View | None] | None] = Batches(rooms.follow)
        self._roll_calls: Batches[None] = Batches(self._call_rolls)
        self._changes: Batches[None] = Batches(self._show_changes)
        self.extras: list[Callable[[Table], Frame]] = []
        """Each gives further fields for a table's heartbeat."""
        self.on_leaving: list[Callable[[Table, str], None]] = []
        """Each is told when a seated player's last socket at a table has closed."""
        rooms.observers.append(self._spread)
        if news.shared:
            rooms.written.append(self._tell_others)

    @property
    def sockets(self) -> int:
        return sum(len(gathering.connections) for gathering in list(self._gatherings.values()))

    async def frames(
        self, table_id: str, connection: Connection, after: int | None
    ) -> AsyncGenerator[Frame, None]:
        """Every event after `after` (None: from now on), once and in order, and heartbeats.

        While nothing is owed, frames go straight to its shortcut, for as long as it takes them.
        """
        table = await self._rooms.table(table_id)
        player = connection.player
        connection.sent = table.seq if after is None else min(after, table.seq)
        connection.latest = table.seq
        with self._connected(table, connection) as gathering:
            if self._is_compiling(table):
                warmed = self._workers.warmed(table.game.name)
                warmed.add_done_callback(lambda _: connection.owe_heartbeat())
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
                elif connection.told:
                    yield connection.told.popleft()
                elif connection.heartbeat_due:
                    connection.heartbeat_due = False
                    yield self._heartbeat(gathering)
                else:
                    await connection.rest()

    def tell(self, table_id: str, frame: Frame, players: list[str] | None = None) -> None:
        """Sends a frame that is no event to these players' sockets, or to all. It may be lost."""
        self._news.publish(f"table:{table_id}", orjson.dumps(["frame", frame, players]))

    def set_away(self, table_id: str, connection: Connection, away: bool) -> None:
        if connection.away != away:
            connection.away = away
            self._changes.add(table_id, None)

    async def connected(self, table_id: str) -> set[str | None]:
        """Who has a socket open at this table, on any process."""
        return set(await self._roll_at(table_id))

    async def present(self, table_id: str) -> set[str | None]:
        """Who has a socket at this table that is not away."""
        return {player for player, there in (await self._roll_at(table_id)).items() if there}

    async def _roll_at(self, table_id: str) -> _Roll:
        posted = await self._news.posted([f"present:{table_id}"])
        gathering = self._gatherings.get(table_id)
        if posted is None:
            return gathering.everywhere if gathering else {}
        return _roll([*_roll_in(posted[0]).items(), *(gathering.here.items() if gathering else ())])

    async def beat(self) -> None:
        """Gives a heartbeat to the rounds whose turn has come, once they are level with the log."""
        last, self._turn = self._turn, _turn_now()
        due = {turn % ROUNDS for turn in range(last, self._turn)[-ROUNDS:]}
        stride = ROUNDS // _LOOKS_WHILE_BROKEN if self._news.broken else ROUNDS
        looked = {turn % stride for turn in due}
        rounds = [ids for turn in looked for ids in self._rounds[turn::stride]]
        # Without the database, a page should stay connected, and be told why its move is refused.
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_LOOK_SECONDS):
                await self._rooms.refresh([*itertools.chain(*rounds)])
        for table_id in itertools.chain(*(self._rounds[turn] for turn in due)):
            self._beat_at(self._gatherings[table_id])

    def close(self) -> None:
        for batches in (self._behind, self._roll_calls, self._changes):
            batches.close()

    def _heartbeat(self, gathering: _Gathering) -> Frame:
        table, roll = gathering.table, gathering.everywhere
        frame = {
            "type": "heartbeat",
            "seq": table.seq,
            "present": [roll.get(holder, holder in COMPUTERS) for holder in table.seats],
            "host_present": roll.get(table.host, False),
            "spectators": len(roll.keys() - {table.host, *table.seats}),
            "now": time.time(),
            "compiling": self._is_compiling(table),
        }
        for extra in self.extras:
            frame |= extra(table)
        return frame

    def _is_compiling(self, table: Table) -> bool:
        return needs_compiling(table) and not self._workers.is_warm(table.game.name)

    @contextmanager
    def _connected(self, table: Table, connection: Connection) -> Iterator[_Gathering]:
        gathering = self._gatherings.get(table.id) or self._gather(table)
        gathering.connections.add(connection)
        self._changes.add(table.id, None)
        try:
            yield gathering
        finally:
            gathering.connections.remove(connection)
            self._changes.add(table.id, None)
            self._note_leaving(gathering, connection.player)
            if not gathering.connections:
                gathering.ending.close()

    def _note_leaving(self, gathering: _Gathering, player: str | None) -> None:
        seated = player in gathering.table.seats
        if player and seated and player not in gathering.everywhere:
            for listener in self.on_leaving:
                listener(gathering.table, player)

    def _gather(self, table: Table) -> _Gathering:
        gathering = self._gatherings[table.id] = _Gathering(table)
        gathering.ending.enter_context(self._rooms.watching(table))
        its_round = min(self._rounds, key=len)
        its_round.add(table.id)
        gathering.ending.callback(its_round.remove, table.id)
        gathering.ending.callback(self._gatherings.pop, table.id)
        hear, missed = partial(self._hear, gathering), partial(self._look_again, table.id)
        gathering.ending.enter_context(self._news.listening(f"table:{table.id}", hear, missed))
        return gathering

    def _hear(self, gathering: _Gathering, message: bytes) -> None:
        match orjson.loads(message):
            case ["frame", frame, players]:
                for connection in gathering.connections:
                    if players is None or connection.player in players:
                        connection.tell(frame)
            case ["event", seq, animation]:
                self._behind.add(gathering.table.id, (seq, animation))
            case ["present"]:
                self._roll_calls.add(gathering.table.id, None)

    def _look_again(self, table_id: str) -> None:
        self._behind.add(table_id, None)
        self._roll_calls.add(table_id, None)

    async def _show_changes(self, table_ids: dict[str, None]) -> None:
        for table_id in table_ids:
            gathering = self._gatherings.get(table_id)
            here = orjson.dumps([*gathering.here.items()]) if gathering else None
            self._news.post(f"present:{table_id}", here)
            self._news.tell_others(f"table:{table_id}", orjson.dumps(["present"]))
            if gathering:
                self._beat_at(gathering)

    async def _call_rolls(self, table_ids: dict[str, None]) -> None:
        posted = await self._news.posted([f"present:{table_id}" for table_id in table_ids])
        for table_id, notices in zip(table_ids, posted or (), strict=False):
            gathering = self._gatherings.get(table_id)
            if gathering and gathering.elsewhere != (elsewhere := _roll_in(notices)):
                gathering.elsewhere = elsewhere
                self._beat_at(gathering)

    def _beat_at(self, gathering: _Gathering) -> None:
        heartbeat = orjson.dumps(self._heartbeat(gathering))
        for connection in gathering.connections:
            if not connection.offer(heartbeat):
                connection.owe_heartbeat()

    def _spread(self, update: Update) -> None:
        table = update.table
        gathering = self._gatherings.get(table.id)
        if gathering is None or table.seq <= gathering.table.seq:
            return
        gathering.table = table
        view_for = event_views(update)
        frames: dict[str | None, bytes] = {}
        for connection in gathering.connections:
            if connection.resting and connection.sent + 1 == table.seq and update.animated:
                # All who watch are shown the same.
                player = connection.player
                known = player in table.seats or player == table.host or player in table.former
                viewer = player if known else None
                if viewer not in frames:
                    frames[viewer] = orjson.dumps(view_for(viewer))
                if connection.offer(frames[viewer]):
                    connection.sent = table.seq
                    continue
            connection.owe(update)

    def _tell_others(self, update: Update) -> None:
        """They read the event itself from the log. Only its animation is taken on trust."""
        message: list[Any] = ["event", update.table.seq, update.animation]
        self._news.tell_others(f"table:{update.table.id}", orjson.dumps(message))


def _roll(sockets: Iterable[tuple[str | None, bool]]) -> _Roll:
    roll: _Roll = {}
    for player, there in sockets:
        roll[player] = there or roll.get(player, False)
    return roll


def _roll_in(notices: list[bytes]) -> _Roll:
    return _roll(socket for notice in notices for socket in orjson.loads(notice))


def _turn_now() -> int:
    return int(time.monotonic() * ROUNDS / HEARTBEAT_SECONDS)
