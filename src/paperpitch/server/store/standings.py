"""How each player stands in each game: their results, counted, and their rating."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    String,
    Table,
    delete,
    select,
    text,
    update,
)

from paperpitch.server.store import Row
from paperpitch.server.store.access import insert
from paperpitch.server.store.players import PERSON, among, players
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
_COUNT_GAME = text(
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


def count_results(connection: Connection, game: str, results: Mapping[str, str]) -> None:
    rows = [{"player": player, "game": game, "result": r} for player, r in results.items()]
    connection.execute(_COUNT_GAME, rows)


def uncount_result(connection: Connection, player: str, game: str, result: str | None) -> None:
    theirs = tallies.c.player == player, tallies.c.game == game
    counted = update(tallies).where(*theirs, tallies.c.result == result)
    connection.execute(counted.values(games=tallies.c.games - 1))
    connection.execute(delete(tallies).where(*theirs, tallies.c.games == 0))


def tallies_of(connection: Connection, player: str) -> Sequence[Row]:
    return connection.execute(select(tallies).where(tallies.c.player == player)).all()


def ratings_among(connection: Connection, ids: Collection[str]) -> Sequence[Row]:
    return connection.execute(select(ratings).where(ratings.c.player.in_(ids))).all()


def locked_ratings(
    connection: Connection, game: str, ids: Collection[str], first: Mapping[str, float]
) -> Sequence[Row]:
    """A player who has no rating yet gets one with the columns `first`."""
    bots = {row.id for row in among(connection, ids) if row.kind == "bot"}
    newcomers = [
        {"player": player, "game": game, "games": 0, "bot": player in bots, **first}
        for player in sorted(ids)
    ]
    connection.execute(insert(connection, ratings).on_conflict_do_nothing(), newcomers)
    theirs = select(ratings).where(ratings.c.player.in_(ids), ratings.c.game == game)
    return connection.execute(theirs.order_by(ratings.c.player).with_for_update()).all()


def rate(connection: Connection, player: str, game: str, columns: Mapping[str, float]) -> None:
    """Stores the rating after one more game."""
    theirs = update(ratings).where(ratings.c.player == player, ratings.c.game == game)
    connection.execute(theirs.values(**columns, games=ratings.c.games + 1))


def best(connection: Connection, game: str, bots: bool, now: float, most: int) -> list[Row]:
    """The settled ratings, and then provisional ones for as many places as are left."""
    query = (
        select(ratings, *PERSON)
        .join(players, players.c.id == ratings.c.player)
        .where(ratings.c.game == game, ratings.c.bot == bots)
        .where(players.c.kind != "deleted", ~players.c.banned)
        .order_by(ratings.c.rating.desc())
    )
    rows: list[Row] = []
    for kind in (ratings.c.settled_until >= now, ratings.c.settled_until < now):
        rows += connection.execute(query.where(kind).limit(most - len(rows)))
    return rows


def erase(connection: Connection, player: str) -> None:
    for table in (tallies, ratings):
        connection.execute(delete(table).where(table.c.player == player))
