"""The event log. Writes that arrive during one commit share the next."""

import asyncio
import itertools
import logging
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import orjson
from sqlalchemy import Connection, Row, Select, bindparam, select, update

from paperpitch import registry
from paperpitch.server.store.access import Database
from paperpitch.server.store.appending import (
    Group,
    Key,
    Settled,
    SqlStep,
    Write,
    add_at_once,
    add_each,
)
from paperpitch.server.store.schema import events, tables
from paperpitch.server.tables.events import Event, fact_from
from paperpitch.server.tables.table import Table

logger = logging.getLogger(__name__)

_KEYS_A_QUERY = 500
_EVENTS_NEVER_SPLIT = 64
_EVENTS_A_COMMIT = 500
_TRICKLE = 16
_GATHERING_SECONDS = 0.01
_DUE_AT_ONCE = 1000

TransactionHook = Callable[[Table, Event], SqlStep | None]
"""A hook takes an event and the table after it, and returns any more SQL for its transaction.

That SQL runs only if the event wins its `seq`. If it raises an `ExplainedError`, that event is
rolled back, and no other. While it runs, no other hook runs for a table of the same people.
"""

_EVENTS = (
    select(events)
    .where(events.c.table_id == bindparam("id"), events.c.seq > bindparam("after"))
    .order_by(events.c.seq)
)
_AMONG = tables.c.id.in_(bindparam("ids", expanding=True))
_LATEST = select(tables.c.id, tables.c.seq).where(_AMONG)
_FINISHED = select(tables.c.id).where(_AMONG, tables.c.status == "over")
_OPENINGS = select(events).where(
    events.c.table_id.in_(bindparam("ids", expanding=True)), events.c.seq == 1
)
_LAST_EVENTS = (
    select(events)
    .join(tables, (tables.c.id == events.c.table_id) & (tables.c.seq == events.c.seq))
    .where(_AMONG)
)


class EventLog:
    def __init__(self, database: Database, lease: float = 0) -> None:
        """For `lease` seconds, other processes leave a due table to the one that took it up."""
        self._database = database
        self._lease = lease
        self._waiting: Group = {}
        self._writer: asyncio.Task[None] | None = None
        self.hooks: list[TransactionHook] = []
        self.on_commit: list[Callable[[int, float], None]] = []
        """Each is told how many events a commit stored, and in how many seconds."""

    async def append(self, table: Table, event: Event) -> bool:
        """Returns once the event is on disk; False if another took its `seq` first.

        `table` is the table after the event.
        """
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.submit(table, event, partial(settle, stored))
        return await stored

    def submit(self, table: Table, event: Event, settled: Settled) -> None:
        """As `append`, for a caller that is no task. `settled` is always called later."""
        seq, at, fact = event
        if rival := self._waiting.get((table.id, seq)):
            rival.behind += (partial(self._after_rival, table, event, settled),)
            return
        # The process that leaves a computer to move starts thinking at once.
        leased_until = 0.0 if table.computer_to_move is None else at + self._lease
        fields = orjson.dumps(vars(fact)).decode()
        standing = table.game.name, table.status, table.due_at, leased_until
        self._waiting[table.id, seq] = Write(
            table,
            (table.id, seq, at, fact.kind, fields, *standing),
            [step for hook in self.hooks if (step := hook(table, event))],
            settled,
        )
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_groups())

    async def events(self, table_id: str, after: int = 0) -> list[Event]:
        given = {"id": table_id, "after": after}
        return await self._database.read(
            lambda db: [_event_of(row) for row in db.execute(_EVENTS, given).all()]
        )

    async def latest(self, table_ids: Collection[str]) -> dict[str, int]:
        """Each table's last `seq`."""
        return {row.id: row.seq for row in await self._among(_LATEST, table_ids)}

    async def last_events(self, table_ids: Collection[str]) -> dict[str, Event]:
        return {row.table_id: _event_of(row) for row in await self._among(_LAST_EVENTS, table_ids)}

    async def due(self, now: float) -> list[str]:
        """Takes up the tables that need attention, and that no other process has taken up."""
        free = (tables.c.due_at <= now) & (tables.c.leased_until <= now)
        free &= tables.c.game.in_(registry.names())
        some = select(tables.c.id).where(free).order_by(tables.c.leased_until).limit(_DUE_AT_ONCE)
        if not await self._database.read(
            lambda db: db.scalar(select(tables.c.id).where(free).limit(1))
        ):
            return []
        take = update(tables).where(tables.c.id.in_(some.with_for_update(skip_locked=True)))
        take = take.values(leased_until=now + self._lease).returning(tables.c.id)
        return await self._database.transact(lambda db: list(db.scalars(take)))

    async def postpone(self, table: Table, due_at: float) -> None:
        """Changes when the table is next due, unless it has had another event."""
        unchanged = update(tables).where(tables.c.id == table.id, tables.c.seq == table.seq)
        later = unchanged.values(due_at=due_at, leased_until=0)
        await self._database.transact(lambda db: db.execute(later))

    async def finished(self, table_ids: Collection[str]) -> list[str]:
        """Those of the tables whose games are over."""
        return [row.id for row in await self._among(_FINISHED, table_ids)]

    async def openings(self, table_ids: Collection[str]) -> dict[str, Event]:
        """Each table's first event."""
        return {row.table_id: _event_of(row) for row in await self._among(_OPENINGS, table_ids)}

    async def check_readable(self) -> None:
        await self._database.read(lambda db: db.scalar(select(tables.c.id).limit(1)))

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._database.close()

    def _after_rival(
        self, table: Table, event: Event, settled: Settled, result: bool | Exception
    ) -> None:
        """A loser goes on to read the winner's event, so it must not be told before that exists."""
        if isinstance(result, Exception):
            self.submit(table, event, settled)
        else:
            settled(False)

    async def _among(self, query: Select[Any], table_ids: Collection[str]) -> list[Row[Any]]:
        ids = list(table_ids)

        def fetch(connection: Connection) -> list[Row[Any]]:
            parts = (ids[i : i + _KEYS_A_QUERY] for i in range(0, len(ids), _KEYS_A_QUERY))
            return [row for part in parts for row in connection.execute(query, {"ids": part}).all()]

        return await self._database.read(fetch) if ids else []

    async def _write_groups(self) -> None:
        while self._waiting:
            keys = list(itertools.islice(self._waiting, _group_size(len(self._waiting))))
            group = {key: self._waiting.pop(key) for key in sorted(keys)}
            started = time.monotonic()
            try:
                stored, failed = await self._store(group)
            except Exception as error:
                stored, failed = set(), dict.fromkeys(group, error)
            for listener in self.on_commit:
                listener(len(stored), time.monotonic() - started)
            # The next commit is begun first.
            asyncio.get_running_loop().call_soon(_announce, group, stored, failed)
            if 0 < len(self._waiting) < _TRICKLE:
                # Committing a steady trickle as it comes would keep a whole core busy.
                await asyncio.sleep(started + _GATHERING_SECONDS - time.monotonic())

    async def _store(self, group: Group) -> tuple[set[Key], dict[Key, Exception]]:
        database = self._database
        plain = database.engine.dialect.name == "sqlite" and not any(
            write.steps for write in group.values()
        )
        if plain and await database.autocommit(partial(add_at_once, group)):
            return set(group), {}
        return await database.transact(partial(add_each, group), urgent=True)


def _announce(group: Group, stored: set[Key], failed: dict[Key, Exception]) -> None:
    for key, write in group.items():
        for tell in (write.settled, *write.behind):
            try:
                tell(key in stored or failed.get(key, False))
            except Exception:
                logger.exception("An event could not be announced.")


def settle(future: asyncio.Future[Any], result: object) -> None:
    if future.cancelled():
        return
    if isinstance(result, BaseException):
        future.set_exception(result)
    else:
        future.set_result(result)


def _group_size(waiting: int) -> int:
    """Half of a crowd, so that the loop has one half to answer while the other is being stored.

    Taken whole, busy tables fall into step, and the loop and the disk each wait for the other.
    """
    return min(max(waiting // 2, _EVENTS_NEVER_SPLIT), _EVENTS_A_COMMIT)


def _event_of(row: Row[*tuple[Any, ...]]) -> Event:
    _, seq, at, kind, fields = row
    return Event(seq, at, fact_from(kind, orjson.loads(fields)))
