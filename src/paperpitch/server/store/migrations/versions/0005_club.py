"""Tournaments."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("id", String, primary_key=True),
        Column("code", String, nullable=False, index=True, unique=True),
        Column("created_at", Double, nullable=False),
        Column("version", Integer, nullable=False),
        Column("due_at", Double, index=True),
        Column("state", Text, nullable=False),
    )
    op.create_table(
        "tournament_people",
        Column("player", String, primary_key=True),
        Column("tournament", String, primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
