"""Running queries off the event loop."""

import logging
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar, TypeVarTuple

from sqlalchemy import Connection, Engine, Table, event, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from paperpitch.i18n.message import Message
from paperpitch.server.store import watchdog

logger = logging.getLogger(__name__)

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_THREADS = 6
CONNECTIONS = _THREADS + 1
"""The most that one process opens, but for the one that `autocommit` keeps."""

_LOCK_IN_ORDER = text("SELECT pg_advisory_xact_lock(unnest(CAST(:keys AS bigint[])))")

# A frozen server holds its locks against the others, so those waits must end before the watchdog's.
_LOCK_LIMITS = {
    "postgresql": "SET idle_in_transaction_session_timeout = '3s'",
    "sqlite": "PRAGMA busy_timeout = 4000",
}

_ATTEMPTS = 4
_RACES = ("40001", "40P01")  # PostgreSQL's serialization_failure and deadlock_detected
_FULL = ("53100", "SQLITE_FULL")
_SECONDS_BETWEEN_REPEATS = 10

OUT_OF_USE = Message("the server cannot use its database; try again in a moment")
_DISK_FULL = Message("the server's disk is full, so nothing can be saved; tell the host")


class Unavailable(Exception):
    """The server could not do its part, and has acknowledged nothing."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def insert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return (sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert)(table)


@contextmanager
def begin(engine: Engine) -> Iterator[Connection]:
    """A transaction that writes."""
    with engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            # Python's driver would begin only at the first write, and not for a savepoint or DDL.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


def advisory_lock(connection: Connection, *names: str) -> None:
    """Waits for any other transaction that gave one of these names, as SQLite's always do."""
    if names and connection.dialect.name == "postgresql":
        keys = sorted({zlib.crc32(name.encode()) for name in names})
        connection.execute(_LOCK_IN_ORDER, {"keys": keys})


class Database:
    def __init__(self, engine: Engine, watched: bool = True) -> None:
        """A command that nobody else waits for need not be `watched`, and may take any time."""
        self.engine = engine
        self.last_write_failed = False
        self._watchdog = watchdog.Watchdog(watched)
        self._threads = ThreadPoolExecutor(_THREADS, "database")
        self._writer = ThreadPoolExecutor(1, "writer")
        self._kept: Connection | None = None
        self._reported = ("", 0.0)
        self.on_failure: list[Callable[[], None]] = []
        if watched:
            engine.dispose()
            event.listen(engine, "connect", self._limit_lock_waits)

    async def read(self, step: Callable[[Connection, *Ts], T], *arguments: *Ts) -> T:
        """Runs `step`, which only reads, and waits for no writer."""

        def fetch() -> T:
            with self.engine.connect() as connection:
                return step(connection, *arguments)

        return await self._run(self._threads, fetch, urgent=False)

    async def transact(
        self, step: Callable[[Connection, *Ts], T], *arguments: *Ts, urgent: bool = False
    ) -> T:
        """Runs `step` in one transaction, which any exception rolls back.

        After a deadlock or on a dead connection it is run again, so it must change nothing else.
        Urgent work never waits for a thread behind a slow query, and must itself be short.
        """
        # SQLite has one writer at a time, and one that finds it busy sleeps instead of queueing.
        in_line = urgent or self.engine.dialect.name == "sqlite"
        threads = self._writer if in_line else self._threads
        commit = partial(self._commit, lambda connection: step(connection, *arguments))
        return await self._write(threads, commit, urgent)

    async def autocommit(self, step: Callable[[Connection], T]) -> T:
        """Runs an urgent `step` on a connection that stays open, and commits each statement."""

        def run() -> T:
            if self._kept is None:
                self._kept = self.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            try:
                return step(self._kept)
            except DBAPIError:
                # What it remembers, such as the schema, could fail it again once all is mended.
                failed, self._kept = self._kept, None
                failed.invalidate()
                failed.close()
                raise

        return await self._write(self._writer, run, urgent=True)

    def close(self) -> None:
        self._watchdog.close()
        self._writer.shutdown()
        if self._kept:
            self._kept.close()
        self._threads.shutdown(cancel_futures=True)
        self.engine.dispose()

    def _limit_lock_waits(self, connection: DBAPIConnection, _record: object) -> None:
        connection.cursor().execute(_LOCK_LIMITS[self.engine.dialect.name])
        connection.commit()

    def _commit(self, step: Callable[[Connection], T]) -> T:
        worked = False
        try:
            with begin(self.engine) as connection:
                result = step(connection)
                if watchdog.abandoned():
                    raise watchdog.NoAnswer
                worked = True
        except DBAPIError as error:
            if worked:
                raise _MaybeCommitted(error) from error
            raise
        return result

    async def _write(self, threads: ThreadPoolExecutor, job: Callable[[], T], urgent: bool) -> T:
        try:
            result = await self._run(threads, job, urgent)
        except Unavailable:
            self.last_write_failed = True
            raise
        # Urgent work always writes something, whereas other work may have found nothing to do.
        if urgent and self.last_write_failed:
            self.last_write_failed = False
            logger.info("The database takes writes again.")
        return result

    async def _run(self, threads: ThreadPoolExecutor, job: Callable[[], T], urgent: bool) -> T:
        attempts = 0
        while True:
            attempts += 1
            try:
                return await self._watchdog.run(threads, job, urgent)
            except (SQLAlchemyError, watchdog.NoAnswer) as error:
                if attempts == _ATTEMPTS or not _is_passing(error):
                    self._report(cause_of(error))
                    raise Unavailable(_DISK_FULL if _is_full(error) else OUT_OF_USE) from None

    def _report(self, cause: str) -> None:
        for listener in self.on_failure:
            listener()
        earlier, at = self._reported
        if cause != earlier or time.monotonic() - at > _SECONDS_BETWEEN_REPEATS:
            logger.error("The database failed: %s", cause)
            self._reported = cause, time.monotonic()


class _MaybeCommitted(SQLAlchemyError):
    """The commit itself failed, and may have gone through, so the work must not be run again."""

    def __init__(self, error: DBAPIError) -> None:
        self.orig = error.orig


def cause_of(error: Exception) -> str:
    """Only its first line, since PostgreSQL's further lines can quote a row."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def _is_passing(error: Exception) -> bool:
    return isinstance(error, DBAPIError) and (
        error.connection_invalidated or getattr(error.orig, "sqlstate", None) in _RACES
    )


def _is_full(error: Exception) -> bool:
    cause = getattr(error, "orig", None)
    return (getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)) in _FULL
