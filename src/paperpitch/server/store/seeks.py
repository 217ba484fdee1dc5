"""Searches for an opponent in quick pairing. A player has at most one."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Select,
    String,
    Table,
    delete,
    select,
    update,
)

from paperpitch.server.store import Row
from paperpitch.server.store.schema import metadata, tables

seeks = Table(
    "seeks",
    metadata,
    Column("player", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("clock", String, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("rating", Double, nullable=False),
    Column("since", Double, nullable=False),
    Column("until", Double, nullable=False, index=True),  # The seeker's page keeps moving it on.
    # Once paired. The row is kept a while, so that the table is opened even after a crash.
    Column("table_id", String),
    Column("first", String),
    Column("second", String),
)

_UNPAIRED = seeks.c.table_id.is_(None)


def replace(connection: Connection, player: str, **values: object) -> None:
    erase(connection, player)
    connection.execute(seeks.insert(), {"player": player, **values})


def change(connection: Connection, players: Collection[str], **values: object) -> None:
    connection.execute(update(seeks).where(seeks.c.player.in_(players)).values(values))


def unpair(connection: Connection, table_id: str) -> None:
    """The seeks that led to this table go on."""
    connection.execute(update(seeks).where(seeks.c.table_id == table_id).values(table_id=None))


def of_player(connection: Connection, player: str) -> Row | None:
    return connection.execute(select(seeks).where(seeks.c.player == player)).first()


def of_players(connection: Connection, players: Collection[str]) -> Sequence[Row]:
    """Each has `opened`, which is its table's id once that table exists."""
    return connection.execute(
        select(seeks, tables.c.id.label("opened"))
        .outerjoin(tables, tables.c.id == seeks.c.table_id)
        .where(seeks.c.player.in_(players))
    ).all()


def live(connection: Connection, now: float, most: int) -> Sequence[Row]:
    """Those that have neither lapsed nor been paired, the oldest first."""
    return connection.execute(_live(now).limit(most)).all()


def matching(connection: Connection, seek: Row, now: float) -> Sequence[Row]:
    """The other live seeks for the same game and terms, the oldest first."""
    same = seeks.c.game == seek.game, seeks.c.clock == seek.clock, seeks.c.rated == seek.rated
    return connection.execute(_live(now).where(*same, seeks.c.player != seek.player)).all()


def erase(connection: Connection, player: str) -> None:
    connection.execute(delete(seeks).where(seeks.c.player == player))


def remove_paired(connection: Connection, player: str, table_id: str) -> None:
    connection.execute(delete(seeks).where(seeks.c.player == player, seeks.c.table_id == table_id))


def remove_unpaired(connection: Connection, players: Collection[str]) -> None:
    connection.execute(delete(seeks).where(seeks.c.player.in_(players), _UNPAIRED))


def remove_lapsed(connection: Connection, before: float) -> None:
    connection.execute(delete(seeks).where(seeks.c.until < before))


def _live(now: float) -> Select[Any]:
    return select(seeks).where(seeks.c.until > now, _UNPAIRED).order_by(seeks.c.since)
