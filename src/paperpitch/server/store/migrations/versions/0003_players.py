"""Names, accounts, ratings, chips and the lobby."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    Index,
    Integer,
    String,
    text,
)

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _players()
    _ledger()
    _sittings()
    _standings()
    _lobby()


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


def _ledger() -> None:
    op.create_table(
        "postings",
        Column("transfer", String, primary_key=True),
        Column("account", String, primary_key=True),
        Column("amount", BigInteger, nullable=False),
        Column("cause", String, nullable=False),
        Column("table_id", String),
        Column("at", Double, nullable=False),
        Index("ix_postings_account", "account", "at"),
    )
    op.create_table(
        "purses",
        Column("player", String, primary_key=True),
        Column("chips", BigInteger, nullable=False),
        Column("held", BigInteger, nullable=False),
        CheckConstraint("chips >= 0 AND held >= 0", name="never_overdrawn"),
    )


def _sittings() -> None:
    op.create_table(
        "sittings",
        Column("player", String, primary_key=True),
        Column("table_id", String, primary_key=True),
        Column("shelf", String, nullable=False),
        Column("at", Double, nullable=False),
        Column("game", String, nullable=False),
        Column("opponent", String),
        Column("rated", Boolean, nullable=False),
        Column("stake", Integer, nullable=False),
        Column("result", String),
        Column("rating_before", Double),
        Column("rating_after", Double),
        Index("ix_sittings_shelf", "player", "shelf", "at", "table_id"),
        Index(
            "ix_sittings_rated",
            "player",
            "game",
            "at",
            sqlite_where=text("rating_after IS NOT NULL"),
            postgresql_where=text("rating_after IS NOT NULL"),
        ),
        sqlite_with_rowid=False,
    )


def _standings() -> None:
    op.create_table(
        "tallies",
        Column("player", String, primary_key=True),
        Column("game", String, primary_key=True),
        Column("result", String, primary_key=True),
        Column("games", Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ratings",
        Column("player", String, primary_key=True),
        Column("game", String, primary_key=True),
        Column("rating", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("volatility", Double, nullable=False),
        Column("games", Integer, nullable=False),
        Column("at", Double, nullable=False),
        Column("settled_until", Double, nullable=False),
        Column("bot", Boolean, nullable=False),
        Index("ix_ratings_board", "game", "bot", "rating", "settled_until"),
    )


def _lobby() -> None:
    op.create_table(
        "listings",
        Column("table_id", String, primary_key=True),
        Column("status", String, nullable=False),
        Column("at", Double, nullable=False),
        Index("ix_listings_status", "status", "at"),
    )
    op.create_table(
        "seeks",
        Column("player", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("clock", String, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("rating", Double, nullable=False),
        Column("since", Double, nullable=False),
        Column("until", Double, nullable=False, index=True),
        Column("table_id", String),
        Column("first", String),
        Column("second", String),
    )
    op.create_table(
        "bots_online",
        Column("line", String, primary_key=True),
        Column("player", String, nullable=False),
        Column("games", String, nullable=False),
        Column("tables", Integer, nullable=False),
        Column("until", Double, nullable=False),
    )
