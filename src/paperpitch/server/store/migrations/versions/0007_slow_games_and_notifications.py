"""Games over days, challenges, moving to another device, and notifications."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, String, column, false, select, table

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("sittings", Column("in_event", Boolean, nullable=False, server_default=false()))
    op.add_column("sittings", Column("slow", Boolean, nullable=False, server_default=false()))
    op.add_column("sittings", Column("due_at", Double))
    op.create_index("ix_sittings_opponent", "sittings", ["player", "opponent"])
    events = table("events", column("table_id"), column("seq"), column("fields"))
    sittings = table("sittings", column("table_id"), column("in_event", Boolean))
    its_opening = (events.c.table_id == sittings.c.table_id) & (events.c.seq == 1)
    paired = select(events.c.seq).where(its_opening, events.c.fields.like('%"event":"%'))
    op.execute(sittings.update().where(paired.exists()).values(in_event=True))

    op.create_table(
        "challenges",
        Column("table_id", String, primary_key=True),
        Column("sender", String, nullable=False),
        Column("receiver", String, nullable=False, index=True),
        Column("game", String, nullable=False),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "blocks",
        Column("player", String, primary_key=True),
        Column("blocked", String, primary_key=True, index=True),
        Column("table_id", String, nullable=False),
    )
    op.create_table(
        "transfers",
        Column("player", String, primary_key=True),
        Column("key", String, nullable=False, index=True),
        Column("session", String, nullable=False),
        Column("path", String, nullable=False),
        Column("until", Double, nullable=False, index=True),
    )
    op.create_table(
        "server_keys",
        Column("name", String, primary_key=True),
        Column("value", String, nullable=False),
    )
    op.create_table(
        "subscriptions",
        Column("id", String, primary_key=True),
        Column("player", String, nullable=False, index=True),
        Column("session", String, nullable=False, index=True),
        *(
            Column(name, String, nullable=False)
            for name in ("endpoint", "p256dh", "auth", "language", "site")
        ),
        Column("since", Double, nullable=False),
    )
    op.create_table(
        "notices",
        *(Column(name, String, primary_key=True) for name in ("player", "table_id", "kind")),
        Column("subscription", String, primary_key=True),
        Column("due_at", Double, nullable=False, index=True),
        Column("tries", Integer, nullable=False),
    )
