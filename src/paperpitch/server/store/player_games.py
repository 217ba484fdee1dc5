"""Each player's games: a row for every table that they have sat at, written with its events."""

from typing import Any, Literal

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    Select,
    String,
    Table,
    select,
    text,
    tuple_,
)

from paperpitch.server.store.schema import metadata

Shelf = Literal["running", "listed", "private"]
"""A finished game is `listed` or `private`, as its table was."""
Result = Literal["win", "draw", "loss", "over"]
"""`over` is for a game that was called off, or that one person played against themselves."""

sittings = Table(
    "sittings",
    metadata,
    Column("player", String, primary_key=True),
    Column("table_id", String, primary_key=True),
    Column("shelf", String, nullable=False),
    Column("at", Double, nullable=False),  # When it began; once over, when it ended.
    Column("game", String, nullable=False),
    Column("opponent", String),
    Column("rated", Boolean, nullable=False),
    Column("stake", Integer, nullable=False),
    Column("result", String),
    Column("rating_before", Double),
    Column("rating_after", Double),
    Index("ix_sittings_shelf", "player", "shelf", "at", "table_id"),
    Index(
        "ix_sittings_rated",
        "player",
        "game",
        "at",
        sqlite_where=text("rating_after IS NOT NULL"),
        postgresql_where=text("rating_after IS NOT NULL"),
    ),
    sqlite_with_rowid=False,
)

Place = tuple[float, str]
"""Where a sitting comes in a player's history."""


def on_shelf(player: str, shelf: Shelf, before: Place | None = None) -> Select[Any]:
    """The latest first."""
    query = select(sittings).where(sittings.c.player == player, sittings.c.shelf == shelf)
    if before:
        query = query.where(tuple_(sittings.c.at, sittings.c.table_id) < before)
    return query.order_by(sittings.c.at.desc(), sittings.c.table_id.desc())


def ratings_of(player: str, game: str) -> Select[Any]:
    """The latest first."""
    query = select(sittings.c.rating_before, sittings.c.rating_after).where(
        sittings.c.player == player, sittings.c.game == game, sittings.c.rating_after.is_not(None)
    )
    return query.order_by(sittings.c.at.desc())
