"""Analyses that people have saved or shared."""

from collections.abc import Mapping, Sequence

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    delete,
    func,
    select,
    update,
)

from paperpitch import registry
from paperpitch.server.store import Row
from paperpitch.server.store.access import insert
from paperpitch.server.store.schema import metadata

analyses = Table(
    "studies",
    metadata,
    Column("id", String, primary_key=True),
    Column("player", String, nullable=False, index=True),
    Column("game", String, nullable=False),
    Column("title", String, nullable=False),
    Column("record", LargeBinary, nullable=False),
    Column("path", Text, nullable=False),  # Which child to take at each step, to the position.
    Column("listed", Boolean, nullable=False),  # False for a shared position, which never changes.
    Column("saved_at", Double, nullable=False),
    Column("version", Integer, nullable=False, server_default="1"),  # Each save adds one.
    Column("side", Integer),  # The seat at the bottom of the screen.
    # The id of the review or the draft that it was saved from. Each gives a player one analysis.
    Column("origin", String),
)


def with_id(connection: Connection, analysis_id: str) -> Row | None:
    return connection.execute(select(analyses).where(analyses.c.id == analysis_id)).first()


def own(
    connection: Connection, player: str, analysis_id: str | None, origin: str | None
) -> Row | None:
    """The player's saved analysis that has this id, or else the latest that has this origin."""
    named = analyses.c.id == (analysis_id or "")
    wanted = named | (analyses.c.origin == origin) if origin else named
    query = select(analyses).where(analyses.c.player == player, analyses.c.listed, wanted)
    ranked = query.order_by(named.desc(), analyses.c.saved_at.desc())
    return connection.execute(ranked.limit(1)).first()


def saved_by(connection: Connection, player: str) -> Sequence[Row]:
    """Their titles, the latest first, without shared positions."""
    query = select(*analyses.c["id", "game", "title", "saved_at"]).where(
        analyses.c.player == player, analyses.c.listed, analyses.c.game.in_(registry.names())
    )
    return connection.execute(query.order_by(analyses.c.saved_at.desc())).all()


def all_of(connection: Connection, player: str) -> Sequence[Row]:
    return connection.execute(select(analyses).where(analyses.c.player == player)).all()


def count(connection: Connection, player: str) -> int:
    return connection.execute(select(func.count()).where(analyses.c.player == player)).scalar_one()


def add(connection: Connection, row: Mapping[str, object]) -> None:
    """It does nothing if the id is taken."""
    connection.execute(insert(connection, analyses).on_conflict_do_nothing().values(dict(row)))


def change(connection: Connection, analysis_id: str, values: Mapping[str, object]) -> None:
    connection.execute(update(analyses).where(analyses.c.id == analysis_id).values(dict(values)))


def remove(connection: Connection, player: str, analysis_id: str) -> bool:
    theirs = delete(analyses).where(analyses.c.player == player, analyses.c.id == analysis_id)
    return bool(connection.execute(theirs).rowcount)


def erase(connection: Connection, player: str) -> None:
    connection.execute(delete(analyses).where(analyses.c.player == player))


def move(connection: Connection, guest: str, account: str) -> None:
    connection.execute(update(analyses).where(analyses.c.player == guest).values(player=account))
