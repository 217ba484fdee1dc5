"""The event log. Writes that arrive during one commit share the next."""

import asyncio
import json
import logging
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Engine, Executable, Row, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import SQLAlchemyError

from paperpitch.i18n.message import Message
from paperpitch.store.schema import events, tables
from paperpitch.tables.events import Event, fact_from
from paperpitch.tables.table import Table

logger = logging.getLogger(__name__)

_KEYS_A_QUERY = 500

_ADD_EVENTS = insert(events).on_conflict_do_nothing().returning(events.c.table_id, events.c.seq)
_SET_TABLES = insert(tables).on_conflict_do_update(
    index_elements=[tables.c.id],
    set_={name: insert(tables).excluded[name] for name in ("status", "seq", "due_at")},
)


class Unavailable(Exception):
    """The server could not do its part, and has acknowledged nothing."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class _Write(NamedTuple):
    table: Table
    event: Event
    stored: asyncio.Future[bool]


class EventLog:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._waiting: dict[tuple[str, int], _Write] = {}
        self._writer: asyncio.Task[None] | None = None

    async def append(self, table: Table, event: Event) -> bool:
        """Returns once the event is on disk; False if another took its `seq` first.

        `table` is the table after the event.
        """
        if (table.id, event.seq) in self._waiting:
            return False
        write = _Write(table, event, asyncio.get_running_loop().create_future())
        self._waiting[table.id, event.seq] = write
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_groups())
        return await asyncio.shield(write.stored)

    async def events(self, table_id: str, after: int = 0) -> list[Event]:
        query = select(events).where(events.c.table_id == table_id, events.c.seq > after)
        rows = await self._read(query.order_by(events.c.seq))
        return [Event(row.seq, row.at, fact_from(row.kind, json.loads(row.fields))) for row in rows]

    async def latest(self, table_ids: Collection[str]) -> dict[str, int]:
        """Each table's last `seq`."""
        ids = list(table_ids)
        found: dict[str, int] = {}
        for start in range(0, len(ids), _KEYS_A_QUERY):
            among = tables.c.id.in_(ids[start : start + _KEYS_A_QUERY])
            rows = await self._read(select(tables.c.id, tables.c.seq).where(among))
            found |= {row.id: row.seq for row in rows}
        return found

    async def due(self, now: float) -> list[str]:
        rows = await self._read(select(tables.c.id).where(tables.c.due_at <= now))
        return [row.id for row in rows]

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._engine.dispose()

    async def _write_groups(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, {}
            try:
                stored = await asyncio.to_thread(self._commit, group)
            except Exception as error:
                for write in group.values():
                    write.stored.set_exception(_unavailable(error))
            else:
                for key, write in group.items():
                    write.stored.set_result(key in stored)

    def _commit(self, group: dict[tuple[str, int], _Write]) -> set[tuple[str, int]]:
        with self._engine.begin() as connection:
            added = connection.execute(_ADD_EVENTS, [_event_row(w) for w in group.values()])
            stored = {(row.table_id, row.seq) for row in added}
            if stored:
                rows = [_table_row(group[key].table) for key in sorted(stored)]
                connection.execute(_SET_TABLES, rows)
        return stored

    async def _read(self, query: Executable) -> Sequence[Row[Any]]:
        def fetch() -> Sequence[Row[Any]]:
            with self._engine.connect() as connection:
                return connection.execute(query).all()

        try:
            return await asyncio.to_thread(fetch)
        except SQLAlchemyError as error:
            raise _unavailable(error) from error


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


def _unavailable(error: Exception) -> Unavailable:
    logger.error("The database failed: %s", getattr(error, "orig", error))
    return Unavailable(Message("the server cannot use its database; try again in a moment"))
