"""Names, accounts, ratings, chips and the lobby."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, String

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _players()


def _players() -> None:
    op.create_table(
        "players",
        Column("id", String, primary_key=True),
        Column("kind", String, nullable=False),
        Column("name", String, index=True),
        Column("handle", String, index=True, unique=True),
        Column("password", String),
        Column("owner", String, index=True),
        Column("banned", Boolean, nullable=False),
        Column("since", Double, nullable=False),
        Column("revoked_at", Double, index=True),
    )
    op.create_table(
        "sessions",
        Column("key", String, primary_key=True),
        Column("player", String, nullable=False, index=True),
        Column("since", Double, nullable=False),
    )
