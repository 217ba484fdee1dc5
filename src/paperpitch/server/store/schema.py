"""The log's tables. A change to any table of `metadata` needs a file in `migrations/versions`."""

from sqlalchemy import Column, Double, Integer, MetaData, String, Table, Text

metadata = MetaData()

events = Table(
    "events",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("kind", String, nullable=False),
    Column("fields", Text, nullable=False),
    sqlite_with_rowid=False,
)

# What is searched for across tables. Each row is written with the event that it sums up.
tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("status", String, nullable=False),
    Column("seq", Integer, nullable=False),
    Column("due_at", Double, index=True),
    Column("leased_until", Double, nullable=False, server_default="0"),
    sqlite_with_rowid=False,
)
