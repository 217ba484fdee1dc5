"""Each player's own puzzles, and how they fared at any."""

from collections.abc import Mapping, Sequence

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    String,
    Table,
    Text,
    delete,
    false,
    func,
    select,
    update,
)

from paperpitch.server.store import Row
from paperpitch.server.store.access import advisory_lock, insert
from paperpitch.server.store.schema import metadata

own_puzzles = Table(
    "own_puzzles",
    metadata,
    Column("player", String, primary_key=True),
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("line", Text, nullable=False),
    Column("review", String, nullable=False),
    Column("found_at", Double, nullable=False),
)

puzzle_results = Table(
    "puzzle_results",
    metadata,
    Column("player", String, primary_key=True),
    Column("puzzle", String, primary_key=True),
    Column("clean", Boolean, nullable=False),  # Solved at the first try, with no help.
    Column("tried_at", Double, nullable=False),
    Column("solved_at", Double),
    Column("daily", Boolean, nullable=False, server_default=false()),  # Solved on its own day.
    Column("rating", Double),  # The puzzle's at the first try, if it had moved by then.
)

# Only a shipped puzzle that somebody has tried has a row.
puzzle_ratings = Table(
    "puzzle_ratings",
    metadata,
    Column("puzzle", String, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
)


def add_own(connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        connection.execute(insert(connection, own_puzzles).on_conflict_do_nothing(), rows)


def note_try(
    connection: Connection, player: str, puzzle: str, solved: bool, its_day: bool, now: float
) -> bool:
    """True for the first try, which alone decides whether a puzzle was solved cleanly.

    A streak is read from `solved_at`, so only on the puzzle's own day does that move.
    """
    advisory_lock(connection, f"puzzle {puzzle}")
    rating = select(puzzle_ratings.c.rating).where(puzzle_ratings.c.puzzle == puzzle)
    first = insert(connection, puzzle_results).values(
        player=player, puzzle=puzzle, clean=solved, tried_at=now, rating=rating.scalar_subquery()
    )
    added = connection.scalar(first.on_conflict_do_nothing().returning(puzzle_results.c.puzzle))
    if solved:
        its = puzzle_results.c.player == player, puzzle_results.c.puzzle == puzzle
        earlier = {"solved_at": func.coalesce(puzzle_results.c.solved_at, now)}
        values = {"solved_at": now, "daily": True} if its_day else earlier
        connection.execute(update(puzzle_results).where(*its).values(values))
    return added is not None


def rating_of(connection: Connection, puzzle: str) -> Row | None:
    columns = puzzle_ratings.c["rating", "deviation", "volatility"]
    return connection.execute(select(*columns).where(puzzle_ratings.c.puzzle == puzzle)).first()


def ratings(connection: Connection) -> dict[str, float]:
    rows = connection.execute(select(*puzzle_ratings.c["puzzle", "rating"]))
    return {row.puzzle: row.rating for row in rows}


def rate(connection: Connection, puzzle: str, values: Mapping[str, float]) -> None:
    row = insert(connection, puzzle_ratings).values(puzzle=puzzle, **values)
    connection.execute(row.on_conflict_do_update(index_elements=["puzzle"], set_=dict(values)))


def own_with_id(connection: Connection, player: str, puzzle: str) -> Row | None:
    query = select(own_puzzles).where(own_puzzles.c.player == player, own_puzzles.c.id == puzzle)
    return connection.execute(query).first()


def own(connection: Connection, player: str) -> Sequence[Row]:
    """The latest first."""
    query = select(own_puzzles).where(own_puzzles.c.player == player)
    return connection.execute(query.order_by(own_puzzles.c.found_at.desc())).all()


def results(connection: Connection, player: str) -> Sequence[Row]:
    """In the order of the first tries."""
    query = select(*puzzle_results.c["puzzle", "clean", "tried_at", "solved_at", "daily", "rating"])
    theirs = query.where(puzzle_results.c.player == player)
    return connection.execute(theirs.order_by(puzzle_results.c.tried_at)).all()


def erase(connection: Connection, player: str) -> None:
    for table in (own_puzzles, puzzle_results):
        connection.execute(delete(table).where(table.c.player == player))


def move(connection: Connection, guest: str, account: str) -> None:
    """Where both have met a puzzle, the account's row stands."""
    for table, key in ((own_puzzles, "id"), (puzzle_results, "puzzle")):
        other = table.alias()
        met = select(other.c[key]).where(other.c.player == account)
        connection.execute(delete(table).where(table.c.player == guest, table.c[key].in_(met)))
        connection.execute(update(table).where(table.c.player == guest).values(player=account))
