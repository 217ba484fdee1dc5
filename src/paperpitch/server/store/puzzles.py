"""Each player's own puzzles, and how they fared at any."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Boolean, Column, Connection, Double, String, Table, Text, func

from paperpitch.server.store.access import insert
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
)


def add_own(connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        connection.execute(insert(connection, own_puzzles).on_conflict_do_nothing(), rows)


def note_try(
    connection: Connection, player: str, puzzle: str, solved: bool, its_day: bool, now: float
) -> None:
    """Only the first try decides whether a puzzle was solved cleanly.

    A streak is read from `solved_at`, so only on the puzzle's own day does that move.
    """
    first = insert(connection, puzzle_results).values(
        player=player, puzzle=puzzle, clean=solved, tried_at=now, solved_at=now if solved else None
    )
    solved_at = now if its_day else func.coalesce(puzzle_results.c.solved_at, now)
    again = first.on_conflict_do_update(
        index_elements=["player", "puzzle"], set_={"solved_at": solved_at}
    )
    connection.execute(again if solved else first.on_conflict_do_nothing())
