"""What the lobby shows. A row lasts only as long as its subject, so these tables stay small."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, String, Table

from paperpitch.server.store.schema import metadata

listings = Table(
    "listings",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("status", String, nullable=False),
    Column("at", Double, nullable=False),
    Index("ix_listings_status", "status", "at"),
)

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

bots_online = Table(
    "bots_online",
    metadata,
    Column("line", String, primary_key=True),  # One connection of the bot's.
    Column("player", String, nullable=False),
    Column("games", String, nullable=False),  # With spaces between.
    Column("tables", Integer, nullable=False),  # The most that it plays at once.
    Column("until", Double, nullable=False),
)
