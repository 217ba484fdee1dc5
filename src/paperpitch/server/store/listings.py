"""The tables that the lobby lists. A row lasts only until its game ends, so there are few."""

from collections.abc import Sequence

from sqlalchemy import (
    Column,
    Connection,
    Double,
    Index,
    String,
    Table,
    delete,
    func,
    select,
    update,
)

from paperpitch import registry
from paperpitch.server.store.schema import metadata, tables

listings = Table(
    "listings",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("status", String, nullable=False),
    Column("at", Double, nullable=False),
    Index("ix_listings_status", "status", "at"),
)


def add(connection: Connection, table_id: str, status: str, at: float) -> None:
    connection.execute(listings.insert(), {"table_id": table_id, "status": status, "at": at})


def change(connection: Connection, table_id: str, status: str, at: float) -> None:
    its = update(listings).where(listings.c.table_id == table_id)
    connection.execute(its.values(status=status, at=at))


def remove(connection: Connection, table_id: str) -> None:
    connection.execute(delete(listings).where(listings.c.table_id == table_id))


def latest(connection: Connection, status: str, most: int) -> Sequence[str]:
    query = (
        select(listings.c.table_id)
        .join(tables, tables.c.id == listings.c.table_id)
        .where(listings.c.status == status, tables.c.game.in_(registry.names()))
    )
    return connection.scalars(query.order_by(listings.c.at.desc()).limit(most)).all()


def count(connection: Connection, status: str) -> int:
    return connection.execute(select(func.count()).where(listings.c.status == status)).scalar_one()
