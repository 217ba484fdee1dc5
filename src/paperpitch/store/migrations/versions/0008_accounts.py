"""Sessions that have ended, and wrong guesses at a password."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "ended_sessions",
        Column("key", String, primary_key=True),
        Column("at", Double, nullable=False, index=True),
    )
    op.add_column("players", Column("wrong_guesses", Integer))
    op.add_column("players", Column("guessed_since", Double))
