"""How each player stands in each game: their results, counted, and their rating."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Boolean, Column, Double, Index, Integer, Select, String, Table, select, text

from paperpitch.server.store.players import PERSON, players
from paperpitch.server.store.schema import metadata

tallies = Table(
    "tallies",
    metadata,
    Column("player", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("result", String, primary_key=True),
    Column("games", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# In plain SQL, since SQLAlchemy would compile its own upsert afresh for every game.
COUNT_GAME = text(
    """INSERT INTO tallies (player, game, result, games) VALUES (:player, :game, :result, 1)
    ON CONFLICT (player, game, result) DO UPDATE SET games = tallies.games + 1"""
)

ratings = Table(
    "ratings",
    metadata,
    Column("player", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Column("settled_until", Double, nullable=False),  # From then on it is provisional.
    Column("bot", Boolean, nullable=False),
    # With `settled_until` in it, a leaderboard skips the provisional without reading their rows.
    Index("ix_ratings_board", "game", "bot", "rating", "settled_until"),
)


def ratings_among(ids: Collection[str]) -> Select[Any]:
    return select(ratings).where(ratings.c.player.in_(ids))


def tallies_of(player: str) -> Select[Any]:
    return select(tallies).where(tallies.c.player == player)


def best(game: str, bots: bool, settled: bool, now: float) -> Select[Any]:
    return (
        select(ratings, *PERSON)
        .join(players, players.c.id == ratings.c.player)
        .where(ratings.c.game == game, ratings.c.bot == bots)
        .where(ratings.c.settled_until >= now if settled else ratings.c.settled_until < now)
        .where(players.c.kind != "deleted", ~players.c.banned)
        .order_by(ratings.c.rating.desc())
    )
