"""The ladder: which bots have entered it, and its running games."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, String, false

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("bots_online", Column("ladder", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "ladder_games",
        Column("table_id", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("first", String, nullable=False),
        Column("second", String, nullable=False),
        Column("at", Double, nullable=False),
    )
