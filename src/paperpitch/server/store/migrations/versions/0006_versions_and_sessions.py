"""Versions of saved analyses, ended sessions and wrong passwords; and results to work out anew."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, column, table

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("studies", Column("version", Integer, nullable=False, server_default="1"))
    op.add_column("studies", Column("side", Integer))
    op.add_column("studies", Column("origin", String))
    op.create_table(
        "ended_sessions",
        Column("key", String, primary_key=True),
        Column("at", Double, nullable=False, index=True),
    )
    op.add_column("players", Column("wrong_guesses", Integer))
    op.add_column("players", Column("guessed_since", Double))

    # Stored reviews hold uncalibrated chances, and proofs that were never carried. A finished one
    # keeps its judged moves and waits behind all other work to be concluded, which is quick.
    op.execute("UPDATE reviews SET judged = '[]', done = 0, lease = NULL WHERE done < moves")
    op.execute("UPDATE reviews SET done = 0, place = 1000000, tries = 0 WHERE done > 0")

    # A tournament with a ruling falls due, so that its tables are given their corrected results.
    tournaments = table("tournaments", column("state"), column("due_at"))
    ruled = tournaments.c.state.like('%"ruled":"%')
    op.execute(tournaments.update().where(ruled).values(due_at=0))
