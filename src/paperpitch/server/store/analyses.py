"""Analyses that people have saved or shared."""

from sqlalchemy import Boolean, Column, Double, Integer, LargeBinary, String, Table, Text

from paperpitch.server.store.schema import metadata

studies = Table(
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
