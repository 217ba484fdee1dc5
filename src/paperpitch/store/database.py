"""Opening the database, and bringing it up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError


class UnusableDatabase(Exception):
    """The server cannot start on this database."""


def open_database(address: str) -> Engine:
    """`address` is an SQLite URL, or just the file's path."""
    file = _file_at(address)
    engine = create_engine(URL.create("sqlite", database=str(file)), hide_parameters=True)
    event.listen(engine, "connect", _make_durable)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        _migrate(engine)
    except (OSError, DBAPIError) as error:
        raise UnusableDatabase(f"cannot open {file}: {getattr(error, 'orig', error)}") from error
    except CommandError as error:
        raise UnusableDatabase(f"{file} is from a newer paperpitch: {error}") from error
    return engine


def _file_at(address: str) -> Path:
    if "://" not in address:
        return Path(address).expanduser()
    try:
        url = make_url(address)
    except (ArgumentError, ValueError) as error:
        raise UnusableDatabase(f"the database URL is malformed: {error}") from error
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise UnusableDatabase("the database must be an SQLite file, such as sqlite:///games.db")
    return Path(str(url.database)).expanduser()


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "paperpitch.store:migrations")
    with engine.begin() as connection:
        # Python's driver would commit each CREATE by itself, so a kill could leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
