"""The event log. Writes that arrive during one commit share the next."""

import asyncio
import itertools
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import orjson
from sqlalchemy import Connection, CursorResult, Row, Select, bindparam, select, update
from sqlalchemy.exc import IntegrityError, OperationalError

from paperpitch.store.access import Database, exclude
from paperpitch.store.schema import events, tables
from paperpitch.tables.events import Event, fact_from
from paperpitch.tables.holders import COMPUTERS
from paperpitch.tables.table import Table

_KEYS_A_QUERY = 500
_EVENTS_NEVER_SPLIT = 64
_EVENTS_A_COMMIT = 500
_GATHERING_SECONDS = 0.01
_DUE_AT_ONCE = 1000

Work = Callable[[Connection], None]
Rider = Callable[[Table, Event], Work | None]
"""Given an event and the table after it: what else its transaction must write, if anything.

The work runs only if the event wins its `seq`. By raising an `ExplainedError` it refuses that
event, and no other. While it runs, no other rider works at a table of the same people.
"""

_Key = tuple[str, int]

_EVENTS = (
    select(events)
    .where(events.c.table_id == bindparam("id"), events.c.seq > bindparam("after"))
    .order_by(events.c.seq)
)
_AMONG = tables.c.id.in_(bindparam("ids", expanding=True))
_LATEST = select(tables.c.id, tables.c.seq).where(_AMONG)
_LAST_EVENTS = (
    select(events)
    .join(tables, (tables.c.id == events.c.table_id) & (tables.c.seq == events.c.seq))
    .where(_AMONG)
)

# Every move passes through these, so each is one statement for a whole group, in plain SQL.
_ADD_EVENTS = "INSERT INTO events (table_id, seq, at, kind, fields) VALUES {}"
_UNLESS_TAKEN = " ON CONFLICT DO NOTHING RETURNING table_id, seq"
_PUT_TABLES = """INSERT INTO tables (id, game, status, seq, due_at, leased_until) VALUES {}
    ON CONFLICT (id) DO UPDATE SET status = excluded.status, seq = excluded.seq,
    due_at = excluded.due_at, leased_until = excluded.leased_until"""


@dataclass(slots=True)
class _Write:
    table: Table
    event_row: tuple[object, ...]
    table_row: tuple[object, ...]
    works: list[Work]
    stored: asyncio.Future[bool]


class EventLog:
    def __init__(self, database: Database, lease: float = 0) -> None:
        """For `lease` seconds, other processes leave a due table to the one that took it up."""
        self._database = database
        self._lease = lease
        self._waiting: dict[_Key, _Write] = {}
        self._writer: asyncio.Task[None] | None = None
        self.riders: list[Rider] = []
        self.on_commit: list[Callable[[int, float], None]] = []
        """Each is told how many events a commit stored, and in how many seconds."""

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        """Kept, since asking for it takes a system call."""
        return asyncio.get_running_loop()

    async def append(self, table: Table, event: Event) -> bool:
        """Returns once the event is on disk; False if another took its `seq` first.

        `table` is the table after the event.
        """
        seq, at, fact = event
        if (table.id, seq) in self._waiting:
            return False
        # The process that leaves a computer to move starts thinking at once.
        leased_until = 0.0 if table.computer_to_move is None else at + self._lease
        write = self._waiting[table.id, seq] = _Write(
            table,
            (table.id, seq, at, fact.kind, orjson.dumps(vars(fact)).decode()),
            (table.id, table.game.name, table.status, seq, table.due_at, leased_until),
            [work for rider in self.riders if (work := rider(table, event))],
            self._loop.create_future(),
        )
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_groups())
        return await write.stored

    async def events(self, table_id: str, after: int = 0) -> list[Event]:
        given = {"id": table_id, "after": after}
        rows = await self._database.inspect(lambda db: db.execute(_EVENTS, given).all())
        return [_event_of(row) for row in rows]

    async def latest(self, table_ids: Collection[str]) -> dict[str, int]:
        """Each table's last `seq`."""
        return {row.id: row.seq for row in await self._among(_LATEST, table_ids)}

    async def last_events(self, table_ids: Collection[str]) -> dict[str, Event]:
        return {row.table_id: _event_of(row) for row in await self._among(_LAST_EVENTS, table_ids)}

    async def due(self, now: float) -> list[str]:
        """Takes up the tables that need attention, and that no other process has taken up."""
        free = (tables.c.due_at <= now) & (tables.c.leased_until <= now)
        some = select(tables.c.id).where(free).order_by(tables.c.leased_until).limit(_DUE_AT_ONCE)
        if not await self._database.read(select(tables.c.id).where(free).limit(1)):
            return []
        take = update(tables).where(tables.c.id.in_(some.with_for_update(skip_locked=True)))
        take = take.values(leased_until=now + self._lease).returning(tables.c.id)
        return await self._database.transact(lambda db: list(db.scalars(take)))

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._database.close()

    async def _among(self, query: Select[Any], table_ids: Collection[str]) -> list[Row[Any]]:
        ids = list(table_ids)

        def fetch(connection: Connection) -> list[Row[Any]]:
            parts = (ids[i : i + _KEYS_A_QUERY] for i in range(0, len(ids), _KEYS_A_QUERY))
            return [row for part in parts for row in connection.execute(query, {"ids": part}).all()]

        return await self._database.inspect(fetch) if ids else []

    async def _write_groups(self) -> None:
        while self._waiting:
            keys = list(itertools.islice(self._waiting, _group_size(len(self._waiting))))
            group = {key: self._waiting.pop(key) for key in sorted(keys)}
            started = time.monotonic()
            try:
                stored, failed = await self._database.transact(partial(_commit, group), urgent=True)
            except Exception as error:
                stored, failed = set(), dict.fromkeys(group, error)
            for listener in self.on_commit:
                listener(len(stored), time.monotonic() - started)
            for key, write in group.items():
                if write.stored.cancelled():
                    continue
                if key in failed:
                    write.stored.set_exception(failed[key])
                else:
                    write.stored.set_result(key in stored)
            if 0 < len(self._waiting) < _EVENTS_NEVER_SPLIT:
                # Committing a steady trickle as it comes would keep a whole core busy.
                await asyncio.sleep(started + _GATHERING_SECONDS - time.monotonic())


def _group_size(waiting: int) -> int:
    """Half of a crowd, so that the loop has one half to answer while the other is being stored.

    Taken whole, busy tables fall into step, and the loop and the disk each wait for the other.
    """
    return min(max(waiting // 2, _EVENTS_NEVER_SPLIT), _EVENTS_A_COMMIT)


def _event_of(row: Row[*tuple[Any, ...]]) -> Event:
    _, seq, at, kind, fields = row
    return Event(seq, at, fact_from(kind, orjson.loads(fields)))


def _commit(
    group: dict[_Key, _Write], connection: Connection
) -> tuple[set[_Key], dict[_Key, Exception]]:
    ridden = {key: write for key, write in group.items() if write.works}
    people = {person for write in ridden.values() for person in _people_at(write.table)}
    exclude(connection, *people)
    stored = _add({key: write for key, write in group.items() if not write.works}, connection)
    refused: dict[_Key, Exception] = {}
    for key, write in ridden.items():
        try:
            with connection.begin_nested():
                if _add({key: write}, connection):
                    for work in write.works:
                        work(connection)
                    stored.add(key)
        except OperationalError:
            raise
        except Exception as error:
            # Even a rider's own mistake must not fail the moves that share its commit.
            refused[key] = error
    return stored, refused


def _people_at(table: Table) -> set[str]:
    return {table.host, *table.seats} - COMPUTERS.keys()


def _add(writes: dict[_Key, _Write], connection: Connection) -> set[_Key]:
    stored = _add_events(writes, connection) if writes else set()
    if stored:
        _execute(connection, _PUT_TABLES, [writes[key].table_row for key in sorted(stored)])
    return stored


def _add_events(writes: dict[_Key, _Write], connection: Connection) -> set[_Key]:
    rows = [write.event_row for write in writes.values()]
    if connection.dialect.name == "sqlite":
        # SQLite's driver waits for the interpreter lock at each row that it returns, so none is
        # asked for unless a key is taken. A failed statement leaves its transaction as it was.
        try:
            _execute(connection, _ADD_EVENTS, rows)
        except IntegrityError:
            pass
        else:
            return set(writes)
    return {(row[0], row[1]) for row in _execute(connection, _ADD_EVENTS + _UNLESS_TAKEN, rows)}


def _execute(
    connection: Connection, statement: str, rows: Sequence[tuple[object, ...]]
) -> CursorResult[*tuple[Any, ...]]:
    mark = "?" if connection.dialect.name == "sqlite" else "%s"
    row = f"({','.join([mark] * len(rows[0]))})"
    values = tuple(itertools.chain.from_iterable(rows))
    return connection.exec_driver_sql(statement.format(",".join([row] * len(rows))), values)
