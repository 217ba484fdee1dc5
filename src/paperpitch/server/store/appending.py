"""The SQL that adds a group of events to the log, and brings their tables' rows up to date."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, CursorResult
from sqlalchemy.exc import IntegrityError, OperationalError

from paperpitch.server.store.access import advisory_lock
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.table import Table

Key = tuple[str, int]
SqlStep = Callable[[Connection], None]
Stored = bool | Exception
"""True once an event is on disk, False if another took its `seq` first, or what failed."""
Settled = Callable[[Stored], None]

_COLUMNS = ("id", "seq", "at", "kind", "fields", "game", "status", "due_at", "leased_until")
_EVENT_COLUMNS = 5

# Every move passes through these, so each is one statement for a whole group, in plain SQL.
_ADD_EVENTS = "INSERT INTO events (table_id, seq, at, kind, fields) VALUES {}"
_UNLESS_TAKEN = " ON CONFLICT DO NOTHING RETURNING table_id, seq"
_PUT_TABLES = """INSERT INTO tables (id, seq, game, status, due_at, leased_until) VALUES {}
    ON CONFLICT (id) DO UPDATE SET status = excluded.status, seq = excluded.seq,
    due_at = excluded.due_at, leased_until = excluded.leased_until"""

# A view that holds nothing, and is in no file. Its trigger does both of the above for each row.
_VIEW = f"""CREATE TEMP VIEW IF NOT EXISTS arrivals ({", ".join(_COLUMNS)})
    AS VALUES ({", ".join(["NULL"] * len(_COLUMNS))})"""
_TRIGGER = f"""CREATE TEMP TRIGGER arrival INSTEAD OF INSERT ON arrivals BEGIN
    {_ADD_EVENTS.format("(new.id, new.seq, new.at, new.kind, new.fields)")};
    {_PUT_TABLES.format("(new.id, new.seq, new.game, new.status, new.due_at, new.leased_until)")};
    END"""
_CACHE_OF_16_MB = "PRAGMA cache_size = -16000"


@dataclass(slots=True)
class Write:
    table: Table
    row: tuple[object, ...]
    """A value for each of `_COLUMNS`."""
    steps: list[SqlStep]
    settled: Settled
    behind: tuple[Settled, ...] = ()
    """For later writes of the same `seq`, which wait to hear how this one fares."""


Group = dict[Key, Write]


def add_at_once(group: Group, connection: Connection) -> bool:
    """Adds events that have no hooks, in one SQLite statement. If a key is taken, it adds none.

    After each statement of a transaction, this thread would have to wait for the interpreter lock.
    """
    if "arrivals" not in connection.info:
        for statement in (_CACHE_OF_16_MB, _VIEW, _TRIGGER):
            connection.exec_driver_sql(statement)
        connection.info["arrivals"] = True
    try:
        _execute(connection, "INSERT INTO arrivals VALUES {}", [w.row for w in group.values()])
    except IntegrityError:
        return False
    return True


def add_each(group: Group, connection: Connection) -> tuple[set[Key], dict[Key, Exception]]:
    """Adds events in a transaction, and returns the stored ones and those that a hook refused."""
    hooked = {key: write for key, write in group.items() if write.steps}
    people = {person for write in hooked.values() for person in _people_at(write.table)}
    advisory_lock(connection, *people)
    stored = _add({key: write for key, write in group.items() if not write.steps}, connection)
    refused: dict[Key, Exception] = {}
    for key, write in hooked.items():
        try:
            with connection.begin_nested():
                if _add({key: write}, connection):
                    for step in write.steps:
                        step(connection)
                    stored.add(key)
        except OperationalError:
            raise
        except Exception as error:
            # Even a bug in a hook must not fail the moves that share its commit.
            refused[key] = error
    return stored, refused


def _people_at(table: Table) -> set[str]:
    return {table.host, *table.seats} - COMPUTERS.keys()


def _add(writes: Group, connection: Connection) -> set[Key]:
    stored = _add_events(writes, connection) if writes else set()
    if stored:
        rows = [key + writes[key].row[_EVENT_COLUMNS:] for key in sorted(stored)]
        _execute(connection, _PUT_TABLES, rows)
    return stored


def _add_events(writes: Group, connection: Connection) -> set[Key]:
    rows = [write.row[:_EVENT_COLUMNS] for write in writes.values()]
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
