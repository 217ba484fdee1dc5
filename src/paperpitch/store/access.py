"""Running queries off the event loop."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Executable, Row, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from paperpitch.i18n.message import Message

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Unavailable(Exception):
    """The server could not do its part, and has acknowledged nothing."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def insert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return (sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert)(table)


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    async def read(self, query: Executable) -> Sequence[Row[Any]]:
        def fetch() -> Sequence[Row[Any]]:
            with self.engine.connect() as connection:
                return connection.execute(query).all()

        return await _in_thread(fetch)

    async def transact(self, work: Callable[[Connection], T]) -> T:
        """Runs `work` in one transaction, which any exception rolls back."""

        def commit() -> T:
            with self.engine.begin() as connection:
                if connection.dialect.name == "sqlite":
                    # Python's driver would begin only at the first write, and not for a savepoint.
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                return work(connection)

        return await _in_thread(commit)


async def _in_thread(job: Callable[[], T]) -> T:
    try:
        return await asyncio.to_thread(job)
    except SQLAlchemyError as error:
        logger.error("The database failed: %s", getattr(error, "orig", error))
        cause = Message("the server cannot use its database; try again in a moment")
        raise Unavailable(cause) from error
