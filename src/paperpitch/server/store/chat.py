"""What is said at tables. It is kept outside the log, so that it can be deleted."""

from sqlalchemy import Column, Double, Index, String, Table, Text

from paperpitch.server.store.schema import metadata

chat = Table(
    "chat",
    metadata,
    Column("id", String, primary_key=True),
    Column("table_id", String, nullable=False),
    Column("room", String, nullable=False),
    Column("player", String, nullable=False, index=True),
    Column("at", Double, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Index("ix_chat_room", "table_id", "room", "at"),
)
