"""Chat, and the heartbeat that clocks rely on."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "pulse",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "outages",
        Column("ended", Double, primary_key=True),
        Column("began", Double, nullable=False),
    )
    op.create_table(
        "chat",
        Column("id", String, primary_key=True),
        Column("table_id", String, nullable=False),
        Column("room", String, nullable=False),
        Column("player", String, nullable=False, index=True),
        Column("at", Double, nullable=False, index=True),
        Column("text", Text, nullable=False),
    )
    op.create_index("ix_chat_room", "chat", ["table_id", "room", "at"])
