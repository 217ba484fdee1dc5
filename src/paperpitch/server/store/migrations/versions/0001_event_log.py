"""The event log."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "events",
        Column("table_id", String, primary_key=True),
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("at", Double, nullable=False),
        Column("kind", String, nullable=False),
        Column("fields", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "tables",
        Column("id", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("status", String, nullable=False),
        Column("seq", Integer, nullable=False),
        Column("due_at", Double, index=True),
        Column("leased_until", Double, nullable=False, server_default="0"),
        sqlite_with_rowid=False,
    )
