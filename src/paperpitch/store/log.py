"""The event log. Writes that arrive during one commit share the next."""

import asyncio
import json
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, select

from paperpitch.i18n.message import ExplainedError
from paperpitch.store.access import Database, exclude, insert
from paperpitch.store.schema import events, tables
from paperpitch.tables.events import Event, fact_from
from paperpitch.tables.table import Table

_KEYS_A_QUERY = 500

Work = Callable[[Connection], None]
Rider = Callable[[Table, Event], Work | None]
"""Given an event and the table after it: what else its transaction must write, if anything.

The work runs only if the event wins its `seq`. By raising an `ExplainedError` it refuses that
event, and no other.
"""

_Key = tuple[str, int]


class _Write(NamedTuple):
    table: Table
    event: Event
    works: list[Work]
    stored: asyncio.Future[bool]


class EventLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[_Key, _Write] = {}
        self._writer: asyncio.Task[None] | None = None
        self.riders: list[Rider] = []

    async def append(self, table: Table, event: Event) -> bool:
        """Returns once the event is on disk; False if another took its `seq` first.

        `table` is the table after the event.
        """
        if (table.id, event.seq) in self._waiting:
            return False
        works = [work for rider in self.riders if (work := rider(table, event))]
        write = _Write(table, event, works, asyncio.get_running_loop().create_future())
        self._waiting[table.id, event.seq] = write
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_groups())
        return await asyncio.shield(write.stored)

    async def events(self, table_id: str, after: int = 0) -> list[Event]:
        query = select(events).where(events.c.table_id == table_id, events.c.seq > after)
        rows = await self._database.read(query.order_by(events.c.seq))
        return [Event(row.seq, row.at, fact_from(row.kind, json.loads(row.fields))) for row in rows]

    async def latest(self, table_ids: Collection[str]) -> dict[str, int]:
        """Each table's last `seq`."""
        ids = list(table_ids)
        found: dict[str, int] = {}
        for start in range(0, len(ids), _KEYS_A_QUERY):
            among = tables.c.id.in_(ids[start : start + _KEYS_A_QUERY])
            rows = await self._database.read(select(tables.c.id, tables.c.seq).where(among))
            found |= {row.id: row.seq for row in rows}
        return found

    async def due(self, now: float) -> list[str]:
        rows = await self._database.read(select(tables.c.id).where(tables.c.due_at <= now))
        return [row.id for row in rows]

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._database.close()

    async def _write_groups(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, {}
            try:
                stored, failed = await self._database.transact(partial(_commit, group), urgent=True)
            except Exception as error:
                stored, failed = set(), dict.fromkeys(group, error)
            for key, write in group.items():
                if key in failed:
                    write.stored.set_exception(failed[key])
                else:
                    write.stored.set_result(key in stored)


def _commit(
    group: dict[_Key, _Write], connection: Connection
) -> tuple[set[_Key], dict[_Key, Exception]]:
    if any(write.works for write in group.values()):
        # Riders lock rows that tables share, in no order that two processes would agree on.
        exclude(connection, "riders")
    plain = {key: group[key] for key in sorted(group) if not group[key].works}
    stored = _add(plain, connection)
    refused: dict[_Key, Exception] = {}
    for key, write in group.items():
        if write.works:
            try:
                with connection.begin_nested():
                    if _add({key: write}, connection):
                        for work in write.works:
                            work(connection)
                        stored.add(key)
            except ExplainedError as error:
                refused[key] = error
    return stored, refused


def _add(writes: dict[_Key, _Write], connection: Connection) -> set[_Key]:
    if not writes:
        return set()
    add = insert(connection, events).on_conflict_do_nothing()
    added = connection.execute(
        add.returning(events.c.table_id, events.c.seq), [_event_row(w) for w in writes.values()]
    )
    stored = {(row.table_id, row.seq) for row in added}
    if stored:
        put = insert(connection, tables)
        changed = {name: put.excluded[name] for name in ("status", "seq", "due_at")}
        connection.execute(
            put.on_conflict_do_update(index_elements=[tables.c.id], set_=changed),
            [_table_row(writes[key].table) for key in sorted(stored)],
        )
    return stored


def _event_row(write: _Write) -> dict[str, object]:
    seq, at, fact = write.event
    return {
        "table_id": write.table.id,
        "seq": seq,
        "at": at,
        "kind": fact.kind,
        "fields": json.dumps(vars(fact), separators=(",", ":")),
    }


def _table_row(table: Table) -> dict[str, object]:
    return {
        "id": table.id,
        "game": table.game.name,
        "status": table.status,
        "seq": table.seq,
        "due_at": table.due_at,
    }
