"""The tables that this process has in memory. Each is only a cache of its log."""

import asyncio
import math
import re
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.rules.contract import State, View
from paperpitch.server.services.runtime.slicing import in_slices
from paperpitch.server.store.log import EventLog
from paperpitch.server.tables.events import Event, Fact, Moved, Opened
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table, unfold
from paperpitch.server.tables.view import Update

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None is easily misread as another.
_ID_LENGTH = 14  # 69 bits
_IDLE_SECONDS = 60
_JUST_NOW_SECONDS = 0.25


class Decision(NamedTuple):
    fact: Fact | None
    """None when the command asks for what is already so."""
    animation: View | None = None
    state: State | None = None
    """What a move leads to."""


class Room:
    __slots__ = ("commanded_at", "hurried", "lock", "next_up", "table", "used_at", "watched")

    def __init__(self, table: Table) -> None:
        self.table = table
        self.lock = asyncio.Lock()
        self.hurried = False
        """An event is being stored by `Rooms.hurry`, which takes no lock."""
        self.next_up: asyncio.Event | None = None
        """What the lock's holder waits for meanwhile."""
        self.used_at = time.monotonic()
        self.commanded_at = -math.inf
        self.watched = False

    def is_busy(self) -> bool:
        return self.hurried or self.lock.locked()


class Rooms:
    def __init__(self, log: EventLog) -> None:
        self._log = log
        self._rooms: dict[str, Room] = {}
        self._loads: dict[str, asyncio.Task[Table]] = {}
        self.observers: list[Callable[[Update], None]] = []
        """Each is told of every event of a table in memory, in order, once it is on disk."""
        self.written: list[Callable[[Update], None]] = []
        """Each is told only of the events that this process wrote."""

    def __len__(self) -> int:
        return len(self._rooms)

    async def open(self, opened: Opened, table_id: str | None = None) -> Table:
        """If a table has `table_id` already, gives that one."""
        event = Event(1, time.time(), opened)
        while True:
            table = Table.opened(table_id or _new_id(), event)
            if await self._log.append(table, event):
                self._rooms.setdefault(table.id, Room(table))
                update = Update(opened, table)
                for observer in (*self.observers, *self.written):
                    observer(update)
                return table
            if table_id:
                return await self.table(table_id)

    async def table(self, table_id: str) -> Table:
        """The table as the database has it now."""
        room = await self._room(table_id)
        await self._catch_up(room)
        return room.table

    async def command(self, table_id: str, decide: Callable[[Table], Awaitable[Decision]]) -> Table:
        """Checks a command, appends its event, and only then tells anyone.

        Another process may have written to the table. Then the append fails, or a refusal rests on
        an old table, and the command is checked again.
        """
        room = self._rooms.get(table_id) or await self._room(table_id)
        room.used_at = room.commanded_at = time.monotonic()
        async with room.lock:
            if room.hurried:
                room.next_up = asyncio.Event()
                await room.next_up.wait()
            while True:
                table = room.table
                try:
                    fact, animation, state = await decide(table)
                except ExplainedError:
                    await self._catch_up(room)
                    if room.table is table:
                        raise
                    continue
                if fact is None:
                    await self._catch_up(room)
                    if room.table is table:
                        return table
                    continue
                event = Event(table.seq + 1, time.time(), fact)
                after = table.after(event, state)
                if await self._log.append(after, event):
                    self._wrote(room, Update(fact, after, animation))
                    return after
                await self._catch_up(room)

    def at_rest(self, table_id: str) -> Room | None:
        """The table's room, if it is in memory and has no command under way."""
        room = self._rooms.get(table_id)
        return None if room is None or room.is_busy() else room

    def hurry(self, room: Room, event: Event, update: Update, then: Callable[[bool], None]) -> None:
        """One try at what `command` does, in a room at rest. `then` is told if it was stored."""
        self._log.submit(update.table, event, partial(self._hurried, room, update, then))
        room.hurried = True
        room.used_at = room.commanded_at = time.monotonic()

    @contextmanager
    def watching(self, table: Table) -> Iterator[None]:
        """Keeps the table in memory, so that observers hear of its every event."""
        room = self._rooms.setdefault(table.id, Room(table))
        room.watched = True
        try:
            yield
        finally:
            room.watched = False

    async def refresh(self, table_ids: list[str]) -> None:
        """Catches up with what other processes wrote."""
        just_now = time.monotonic() - _JUST_NOW_SECONDS
        rooms = [await self._room(table_id) for table_id in table_ids]
        # A command finds out by itself whether its table is behind.
        rooms = [room for room in rooms if room.commanded_at < just_now]
        latest = await self._log.latest([room.table.id for room in rooms])
        # A command under way is about to bring its own news, with the animation.
        idle = (room for room in rooms if not room.is_busy())
        await self.follow(
            {room.table.id: None for room in idle if room.table.seq < latest.get(room.table.id, 0)}
        )

    async def follow(self, news: Mapping[str, tuple[int, View | None] | None]) -> None:
        """Reads what these tables are said to have gained. News may give an event's animation."""
        for table_id, event in (await self._log.last_events(news)).items():
            room = await self._room(table_id)
            if event.seq > room.table.seq + 1:
                await self._catch_up(room)
            elif event.seq > room.table.seq:
                seq, animation = news[table_id] or (0, None)
                self._take(room, event, animation if seq == event.seq else None, seq == event.seq)

    def forget_idle(self) -> None:
        long_ago = time.monotonic() - _IDLE_SECONDS
        for table_id, room in list(self._rooms.items()):
            if room.used_at < long_ago and not room.watched and not room.is_busy():
                del self._rooms[table_id]

    async def replayed(self, table_id: str) -> AsyncIterator[tuple[Event, Table]]:
        """Each event of the log, with the table after it."""
        # Anything else is no id, and might not even be text that a database can take.
        events = await self._log.events(table_id) if re.fullmatch(r"\w+", table_id) else []
        if not events:
            raise Refused("no-table", Message("there is no such table"))
        async for pair in in_slices(zip(events, unfold(table_id, events), strict=True)):
            yield pair

    async def load(self, table_id: str) -> Table:
        """Reads the table from its log, without keeping it. Concurrent callers share the work."""
        if table_id not in self._loads:
            self._loads[table_id] = asyncio.create_task(self._load(table_id))
        return await asyncio.shield(self._loads[table_id])

    async def _load(self, table_id: str) -> Table:
        try:
            async for _, table in self.replayed(table_id):
                latest = table
            return latest
        finally:
            del self._loads[table_id]

    async def _room(self, table_id: str) -> Room:
        if table_id not in self._rooms:
            self._rooms.setdefault(table_id, Room(await self.load(table_id)))
        room = self._rooms[table_id]
        room.used_at = time.monotonic()
        return room

    async def _catch_up(self, room: Room) -> None:
        events = await self._log.events(room.table.id, after=room.table.seq)
        async for event in in_slices(events):
            if event.seq == room.table.seq + 1:
                self._take(room, event, None, False)

    def _hurried(
        self, room: Room, update: Update, then: Callable[[bool], None], result: bool | Exception
    ) -> None:
        room.hurried = False
        if room.next_up:
            room.next_up.set()
            room.next_up = None
        try:
            if result is True:
                self._wrote(room, update)
        finally:
            then(result is True)

    def _wrote(self, room: Room, update: Update) -> None:
        self._advance(room, update)
        for observer in self.written:
            observer(update)

    def _take(self, room: Room, event: Event, animation: View | None, animated: bool) -> None:
        """An event that another process wrote."""
        animated = animated or not isinstance(event.fact, Moved)
        self._advance(room, Update(event.fact, room.table.after(event), animation, animated))

    def _advance(self, room: Room, update: Update) -> None:
        if update.table.seq == room.table.seq + 1:
            room.table = update.table
            for observer in self.observers:
                observer(update)


def _new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
