"""Reviews, shared analyses and puzzles."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, LargeBinary, String, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "reviews",
        Column("id", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("record", LargeBinary, nullable=False),
        Column("moves", Integer, nullable=False),
        Column("upload", String, index=True),
        Column("number", Integer, nullable=False),
        Column("summary", Text, nullable=False),
        Column("judged", Text, nullable=False),
        Column("done", Integer, nullable=False),
        Column("place", Integer),
        Column("asked_at", Double, nullable=False),
        Column("learners", Text, nullable=False),
        Column("lease", String),
        Column("leased_until", Double, nullable=False),
        Column("tries", Integer, nullable=False),
    )
    op.create_index("ix_reviews_queue", "reviews", ["place", "asked_at"])
    op.create_table(
        "uploads",
        Column("id", String, primary_key=True),
        Column("player", String, nullable=False, index=True),
        Column("at", Double, nullable=False),
        Column("games", Integer, nullable=False),
        Column("faults", Text, nullable=False),
    )
    op.create_table(
        "studies",
        Column("id", String, primary_key=True),
        Column("player", String, nullable=False, index=True),
        Column("game", String, nullable=False),
        Column("title", String, nullable=False),
        Column("record", LargeBinary, nullable=False),
        Column("path", Text, nullable=False),
        Column("listed", Boolean, nullable=False),
        Column("saved_at", Double, nullable=False),
    )
    op.create_table(
        "own_puzzles",
        Column("player", String, primary_key=True),
        Column("id", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("line", Text, nullable=False),
        Column("review", String, nullable=False),
        Column("found_at", Double, nullable=False),
    )
    op.create_table(
        "puzzle_results",
        Column("player", String, primary_key=True),
        Column("puzzle", String, primary_key=True),
        Column("clean", Boolean, nullable=False),
        Column("tried_at", Double, nullable=False),
        Column("solved_at", Double),
    )
