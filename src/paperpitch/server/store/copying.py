"""Backups and restores. A backup is an SQLite file, whichever database it was taken from."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, MetaData, Table, delete, func, inspect, select
from sqlalchemy.exc import DBAPIError

from paperpitch.server.store.access import advisory_lock, begin, cause_of
from paperpitch.server.store.database import (
    UnusableDatabase,
    checked_version,
    engine_for,
    migrate,
    name_of,
)
from paperpitch.server.store.schema import tables

_ROWS_AT_ONCE = 5000


def back_up(address: str, file: Path) -> int:
    """Copies a live database as it is at one moment, and gives the number of games in it."""
    if file.exists():
        raise UnusableDatabase(f"{file} exists already, and was left as it is")
    with _failures(f"cannot back up to {file}"), _snapshot(address) as (source, version):
        if not file.parent.is_dir():
            raise UnusableDatabase(f"there is no folder {file.parent}")
        # Until it is whole, the copy has another name.
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder) / "backup.db"
            draft.touch(0o600)
            if source.dialect.name == "sqlite":
                _copy_pages(source, draft)
            else:
                with _engine(str(draft), create=True) as target:
                    _copy_rows(source, version, target)
            draft.rename(file)
        _sync_folder(file.parent)
        return _games_in(source)


def restore(file: Path, address: str) -> int:
    """Fills an empty database, all at once or not at all, and gives the number of games."""
    with (
        _failures(f"cannot restore {file}"),
        _snapshot(str(file)) as (source, version),
        _engine(address, create=True) as target,
    ):
        _copy_rows(source, version, target)
        return _games_in(source)


@contextmanager
def _failures(doing: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise UnusableDatabase(f"{doing}: {cause_of(error)}") from error


@contextmanager
def _engine(address: str, create: bool) -> Iterator[Engine]:
    engine = engine_for(address, create)
    try:
        yield engine
    finally:
        engine.dispose()


@contextmanager
def _snapshot(address: str) -> Iterator[tuple[Connection, str]]:
    """It holds up no writer, and migrates nothing, so that a backup can precede an upgrade."""
    with _engine(address, create=False) as engine, engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
            connection.exec_driver_sql("SET idle_in_transaction_session_timeout = 0")
        version = checked_version(connection)
        if version is None:
            raise UnusableDatabase(f"{name_of(engine)} holds no paperpitch database")
        yield connection, version


def _copy_pages(source: Connection, file: Path) -> None:
    driver = source.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    with closing(sqlite3.connect(file)) as target:
        driver.backup(target)
        # So that it is one file, and can be read where it cannot be written.
        target.execute("PRAGMA journal_mode = DELETE")


def _copy_rows(source: Connection, version: str, engine: Engine) -> None:
    with begin(engine) as target:
        advisory_lock(target, "migrations")
        if inspect(target).get_table_names():
            raise UnusableDatabase(f"{name_of(engine)} is not empty, and was left as it is")
        migrate(target, version)
        theirs, ours = MetaData(), MetaData()
        theirs.reflect(source)
        ours.reflect(target)
        for table in reversed(ours.sorted_tables):
            target.execute(delete(table))
        for table in ours.sorted_tables:
            query = select(theirs.tables[table.name]).execution_options(yield_per=_ROWS_AT_ONCE)
            for rows in source.execute(query).mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in rows])
            _resume_numbering(table, target)


def _resume_numbering(table: Table, target: Connection) -> None:
    column = table.autoincrement_column
    if column is not None and target.dialect.name == "postgresql":
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        target.execute(select(func.setval(sequence, func.max(column))))


def _sync_folder(folder: Path) -> None:
    """A rename is not on disk until its folder is. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _games_in(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(tables)).scalar_one()
