"""Opening the database, and bringing it up to date."""

import re
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, DBAPIError

from paperpitch.server.store.access import CONNECTIONS, advisory_lock, begin, cause_of

_POSTGRESQL_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")

# libpq's "host=… password=…", or a URL that lacks a slash. Either would pass for a file's name.
_NO_PATH = re.compile(
    r"\s*((host|hostaddr|port|dbname|user|password|service|sslmode)\s*="
    r"|(postgres|postgresql|sqlite)(\+\w+)?:)",
    re.IGNORECASE,
)

# Without these, a database that has vanished from the network holds a move for many minutes.
_POSTGRESQL_PATIENCE = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
_SQLITE_BUSY_SECONDS = 15


class UnusableDatabase(Exception):
    """The server cannot start on this database."""


def open_database(address: str, create: bool = True) -> Engine:
    """`address` is an SQLite or PostgreSQL URL, or just a file's path."""
    engine = engine_for(address, create)
    try:
        with engine.connect() as connection:
            # This look comes before any write, so that a database that is refused stays untouched.
            version = checked_version(connection)
            if version is None and not create:
                raise UnusableDatabase(f"{name_of(engine)} holds no paperpitch database")
            if engine.dialect.name == "sqlite":
                _use_write_ahead_log(connection)
        if version != _migrations().get_current_head():
            with begin(engine) as connection:
                migrate(connection)
    except DBAPIError as error:
        engine.dispose()
        raise UnusableDatabase(f"cannot open {name_of(engine)}: {cause_of(error)}") from error
    except UnusableDatabase:
        engine.dispose()
        raise
    return engine


def engine_for(address: str, create: bool) -> Engine:
    """Neither reads nor changes what the database holds."""
    url = _url_of(address)
    settings = {"hide_parameters": True, "pool_size": CONNECTIONS, "pool_use_lifo": True}
    if url.drivername != "sqlite":
        try:
            engine = create_engine(url, **settings)
        except ImportError as error:
            cause = 'PostgreSQL needs the extra "cluster": pip install ".[cluster]"'
            raise UnusableDatabase(cause) from error
        from paperpitch.server.store import postgresql

        event.listen(engine, "do_connect", postgresql.connect)
        event.listen(engine, "connect", _limit_idle_transactions)
        return engine
    file = Path(str(url.database))
    try:
        if create:
            file.parent.mkdir(parents=True, exist_ok=True)
            # It holds chat and password hashes. SQLite gives its side files the same mode.
            with suppress(FileExistsError):
                file.touch(0o600, exist_ok=False)
        elif not file.exists():
            raise UnusableDatabase(f"there is no database at {file}")
    except OSError as error:
        raise UnusableDatabase(f"cannot open {file}: {error}") from error
    engine = create_engine(url, connect_args={"timeout": _SQLITE_BUSY_SECONDS}, **settings)
    event.listen(engine, "connect", _make_durable)
    event.listen(engine, "connect", _suit_large_commits)
    return engine


def name_of(engine: Engine) -> str:
    """For people to read, so without a password."""
    url = engine.url
    if url.drivername == "sqlite":
        return str(url.database)
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))


def checked_version(connection: Connection) -> str | None:
    """The last migration that the database has had."""
    version = MigrationContext.configure(connection).get_current_revision()
    if version not in (None, *(script.revision for script in _migrations().walk_revisions())):
        raise UnusableDatabase(
            f"{name_of(connection.engine)} is from a newer paperpitch, and was left as it is"
        )
    return version


def _url_of(address: str) -> URL:
    if "://" not in address and not _NO_PATH.match(address):
        return _url_of_file(address)
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        # The parser's own words would repeat the password.
        raise UnusableDatabase(
            "the database URL is malformed; it should be like postgresql://USER:PASSWORD@HOST/NAME"
        ) from None
    if url.drivername in _POSTGRESQL_SCHEMES:
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRESQL_PATIENCE, **url.query})
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise UnusableDatabase(
            "the database must be an SQLite file, such as sqlite:///games.db, or postgresql://…"
        )
    return _url_of_file(str(url.database))


def _url_of_file(path: str) -> URL:
    return URL.create("sqlite", database=str(Path(path).expanduser()))


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS a plain fsync stops at the disk's own cache. Elsewhere this changes nothing.
    connection.execute("PRAGMA fullfsync = ON")


def _suit_large_commits(connection: sqlite3.Connection, _record: object) -> None:
    # A statement of many rows keeps an undo journal, which would go to a temporary file.
    connection.execute("PRAGMA temp_store = MEMORY")
    # Busy tables rewrite the same pages, so a rarer checkpoint has little more to copy.
    connection.execute("PRAGMA wal_autocheckpoint = 4000")


def _use_write_ahead_log(connection: Connection) -> None:
    """SQLite itself does not wait for another server that is making this same change."""
    deadline = time.monotonic() + _SQLITE_BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except DBAPIError as error:
            busy = getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            if not busy or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _limit_idle_transactions(connection: DBAPIConnection, _record: object) -> None:
    """A command that freezes in a transaction would otherwise hold its locks against servers."""
    connection.cursor().execute("SET idle_in_transaction_session_timeout = '20s'")
    connection.commit()


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "paperpitch.server.store:migrations")
    return config


def _migrations() -> ScriptDirectory:
    return ScriptDirectory.from_config(_config())


def migrate(connection: Connection, version: str = "head") -> None:
    """A second server waits for the first one's transaction, and then finds nothing to do."""
    advisory_lock(connection, "migrations")
    checked_version(connection)
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, version)
