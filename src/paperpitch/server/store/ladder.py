"""The ladder's running games. A row is written before its table opens, and goes when it ends."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Column, ColumnElement, Connection, Double, String, Table, delete, select

from paperpitch.server.store import Row
from paperpitch.server.store.schema import metadata

ladder_games = Table(
    "ladder_games",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("first", String, nullable=False),  # Who holds seat 0.
    Column("second", String, nullable=False),
    Column("at", Double, nullable=False),
)


def running(connection: Connection) -> Sequence[Row]:
    return connection.execute(select(ladder_games).order_by(ladder_games.c.at)).all()


def add(connection: Connection, row: Mapping[str, object]) -> None:
    connection.execute(ladder_games.insert(), dict(row))


def remove(connection: Connection, table_id: str) -> None:
    connection.execute(delete(ladder_games).where(ladder_games.c.table_id == table_id))


def is_not_one(table_id: ColumnElement[str]) -> ColumnElement[bool]:
    """A condition, for the store's other modules."""
    return table_id.not_in(select(ladder_games.c.table_id))
