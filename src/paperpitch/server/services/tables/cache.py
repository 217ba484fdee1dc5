"""The tables that this process has in memory. Each is only a cache of its log."""

import asyncio
import math
import re
import secrets
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.rules.contract import State, View
from paperpitch.server.services.runtime.slicing import in_slices
from paperpitch.server.store.appending import Stored
from paperpitch.server.store.log import EventLog, settle
from paperpitch.server.tables.events import Event, Fact, Moved, Opened
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table, unfold
from paperpitch.server.tables.view import Update

ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None is easily misread as another.
_ID_LENGTH = 14  # 69 bits
_IDLE_SECONDS = 60
_JUST_NOW_SECONDS = 0.25


class Decision(NamedTuple):
    fact: Fact | None
    """None when the command asks for what is already so."""
    animation: View | None = None
    state: State | None = None
    """What a move leads to."""
    answer: Any = None
    """What `submit` gives its caller."""


Decided = Decision | Coroutine[None, None, Decision]
Decide = Callable[[Table], Decided]
"""It checks a command against a table. It may be called again, so it must be safe to repeat."""


class CachedTable:
    __slots__ = ("commanded_at", "lock", "table", "used_at", "watched", "writing", "written")

    def __init__(self, table: Table) -> None:
        self.table = table
        self.lock = asyncio.Lock()
        self.writing = False
        """`submit` is storing an event. It has no task, so it cannot hold the lock."""
        self.written: asyncio.Event | None = None
        """What the lock's holder waits for meanwhile."""
        self.used_at = time.monotonic()
        self.commanded_at = -math.inf
        self.watched = False

    def is_busy(self) -> bool:
        return self.writing or self.lock.locked()


class TableCache:
    def __init__(self, log: EventLog) -> None:
        self._log = log
        self._tables: dict[str, CachedTable] = {}
        self._loads: dict[str, asyncio.Task[Table]] = {}
        self.observers: list[Callable[[Update], None]] = []
        """Each is told of every event of a table in memory, in order, once it is on disk."""
        self.written: list[Callable[[Update], None]] = []
        """Each is told only of the events that this process wrote."""

    def __len__(self) -> int:
        return len(self._tables)

    async def open(self, opened: Opened, table_id: str | None = None) -> Table:
        """If a table has `table_id` already, gives that one."""
        event = Event(1, time.time(), opened)
        while True:
            table = Table.opened(table_id or _new_id(), event)
            if await self._log.append(table, event):
                self._tables.setdefault(table.id, CachedTable(table))
                update = Update(opened, table)
                for observer in (*self.observers, *self.written):
                    observer(update)
                return table
            if table_id:
                return await self.table(table_id)

    async def table(self, table_id: str) -> Table:
        """The table as the database has it now."""
        cached = await self._cached(table_id)
        await self._catch_up(cached)
        return cached.table

    async def command(self, table_id: str, decide: Decide) -> Table:
        """Checks a command, appends its event, and only then tells anyone."""
        table, _ = await self._carry_out(table_id, decide)
        return table

    def submit(self, table_id: str, decide: Decide) -> asyncio.Future[Any]:
        """Does what `command` does, and gives the decision's `answer`.

        Nearly every move finds its table in memory and idle, and has only the disk to wait for.
        It then needs no task, which would make it half as costly again.
        """
        cached = self._tables.get(table_id)
        if cached is not None and not cached.is_busy():
            try:
                decision = decide(cached.table)
            except ExplainedError:
                pass  # A refusal may rest on a table that is behind the log.
            else:
                if not isinstance(decision, Decision):
                    decision.close()
                elif decision.fact is not None:
                    return self._append_at_once(cached, decide, decision)
        return asyncio.create_task(self._answer(table_id, decide))

    def peek(self, table_id: str) -> Table | None:
        """The table if it is in memory, where it may be behind the log."""
        cached = self._tables.get(table_id)
        return cached.table if cached else None

    @contextmanager
    def watching(self, table: Table) -> Iterator[None]:
        """Keeps the table in memory, so that observers hear of its every event."""
        cached = self._tables.setdefault(table.id, CachedTable(table))
        cached.watched = True
        try:
            yield
        finally:
            cached.watched = False

    async def refresh(self, table_ids: list[str]) -> None:
        """Catches up with what other processes wrote."""
        just_now = time.monotonic() - _JUST_NOW_SECONDS
        entries = [await self._cached(table_id) for table_id in table_ids]
        # A command finds out by itself whether its table is behind.
        entries = [cached for cached in entries if cached.commanded_at < just_now]
        latest = await self._log.latest([cached.table.id for cached in entries])
        # A command under way is about to announce its own event, with the animation.
        idle = (cached for cached in entries if not cached.is_busy())
        await self.follow(
            {
                cached.table.id: None
                for cached in idle
                if cached.table.seq < latest.get(cached.table.id, 0)
            }
        )

    async def follow(self, announced: Mapping[str, tuple[int, View | None] | None]) -> None:
        """Reads the events that other processes have announced, each with any animation."""
        for table_id, event in (await self._log.last_events(announced)).items():
            cached = await self._cached(table_id)
            if event.seq > cached.table.seq + 1:
                await self._catch_up(cached)
            elif event.seq > cached.table.seq:
                seq, animation = announced[table_id] or (0, None)
                self._take(cached, event, animation if seq == event.seq else None, seq == event.seq)

    def forget_idle(self) -> None:
        long_ago = time.monotonic() - _IDLE_SECONDS
        for table_id, cached in list(self._tables.items()):
            if cached.used_at < long_ago and not cached.watched and not cached.is_busy():
                del self._tables[table_id]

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

    async def _cached(self, table_id: str) -> CachedTable:
        if table_id not in self._tables:
            self._tables.setdefault(table_id, CachedTable(await self.load(table_id)))
        cached = self._tables[table_id]
        cached.used_at = time.monotonic()
        return cached

    async def _catch_up(self, cached: CachedTable) -> None:
        events = await self._log.events(cached.table.id, after=cached.table.seq)
        async for event in in_slices(events):
            if event.seq == cached.table.seq + 1:
                self._take(cached, event, None, False)

    async def _carry_out(self, table_id: str, decide: Decide) -> tuple[Table, Decision]:
        """Another process may have written to the table. Then the append fails, or a refusal rests
        on an old table, and the command is checked again."""
        cached = self._tables.get(table_id) or await self._cached(table_id)
        cached.used_at = cached.commanded_at = time.monotonic()
        async with cached.lock:
            if cached.writing:
                cached.written = asyncio.Event()
                await cached.written.wait()
            while True:
                table = cached.table
                try:
                    decided = decide(table)
                    decision = decided if isinstance(decided, Decision) else await decided
                except ExplainedError:
                    await self._catch_up(cached)
                    if cached.table is table:
                        raise
                    continue
                if decision.fact is not None:
                    event, update = _next_event(table, decision)
                    if await self._log.append(update.table, event):
                        self._wrote(cached, update)
                        return update.table, decision
                await self._catch_up(cached)
                if decision.fact is None and cached.table is table:
                    return table, decision

    async def _answer(self, table_id: str, decide: Decide) -> Any:
        _, decision = await self._carry_out(table_id, decide)
        return decision.answer

    def _append_at_once(
        self, cached: CachedTable, decide: Decide, decision: Decision
    ) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        event, update = _next_event(cached.table, decision)

        def settled(stored: Stored) -> None:
            cached.writing = False
            if cached.written:
                cached.written.set()
                cached.written = None
            if stored is False:
                retry = asyncio.create_task(self._answer(update.table.id, decide))
                retry.add_done_callback(partial(_pass_on, answer))
                return
            # Its callbacks run later, so the event still goes out before the answer.
            settle(answer, decision.answer if stored is True else stored)
            if stored is True:
                self._wrote(cached, update)

        self._log.submit(update.table, event, settled)
        cached.writing = True
        cached.used_at = cached.commanded_at = time.monotonic()
        return answer

    def _wrote(self, cached: CachedTable, update: Update) -> None:
        self._advance(cached, update)
        for observer in self.written:
            observer(update)

    def _take(
        self, cached: CachedTable, event: Event, animation: View | None, animated: bool
    ) -> None:
        """An event that another process wrote."""
        animated = animated or not isinstance(event.fact, Moved)
        self._advance(cached, Update(event.fact, cached.table.after(event), animation, animated))

    def _advance(self, cached: CachedTable, update: Update) -> None:
        if update.table.seq == cached.table.seq + 1:
            cached.table = update.table
            for observer in self.observers:
                observer(update)


def _next_event(table: Table, decision: Decision) -> tuple[Event, Update]:
    fact, animation, state, _ = decision
    assert fact is not None
    event = Event(table.seq + 1, time.time(), fact)
    return event, Update(fact, table.after(event, state), animation)


def _pass_on(answer: asyncio.Future[Any], task: asyncio.Task[Any]) -> None:
    if task.cancelled():
        answer.cancel()
    else:
        settle(answer, task.exception() or task.result())


def _new_id() -> str:
    return "".join(secrets.choice(ID_LETTERS) for _ in range(_ID_LENGTH))
