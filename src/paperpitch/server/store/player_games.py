"""Each player's games: a row for every table that they have sat at, written with its events."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    Index,
    Integer,
    Select,
    String,
    Table,
    bindparam,
    delete,
    false,
    func,
    or_,
    select,
    text,
    tuple_,
    update,
)

from paperpitch import registry
from paperpitch.server.store import Row
from paperpitch.server.store.players import players
from paperpitch.server.store.schema import metadata, tables
from paperpitch.server.tables.holders import COMPUTERS

Category = Literal["running", "listed", "private"]
"""The values of the column `shelf`. A finished game is `listed` or `private`, as its table was."""
Result = Literal["win", "draw", "loss", "over"]
"""`over` is for a game that was called off, was set up, or had one person in both seats."""

games = Table(
    "sittings",
    metadata,
    Column("player", String, primary_key=True),
    Column("table_id", String, primary_key=True),
    Column("shelf", String, nullable=False),
    Column("at", Double, nullable=False),  # When it began; once over, when it ended.
    Column("game", String, nullable=False),
    Column("opponent", String),
    Column("rated", Boolean, nullable=False),
    Column("stake", Integer, nullable=False),
    Column("result", String),
    Column("rating_before", Double),
    Column("rating_after", Double),
    Column("in_event", Boolean, nullable=False, server_default=false()),
    Column("slow", Boolean, nullable=False, server_default=false()),
    Column("due_at", Double),  # When the player's move is due, while a slow game waits for it.
    Index("ix_sittings_opponent", "player", "opponent"),
    Index("ix_sittings_shelf", "player", "shelf", "at", "table_id"),
    Index(
        "ix_sittings_listed",
        "game",
        "at",
        sqlite_where=text("shelf = 'listed'"),
        postgresql_where=text("shelf = 'listed'"),
    ),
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

_CHANGE = update(games).where(
    games.c.player == bindparam("who"), games.c.table_id == bindparam("where")
)
_RUNNING = games.c.shelf == "running"


def add(connection: Connection, row: Mapping[str, object]) -> None:
    connection.execute(games.insert(), dict(row))


def change(connection: Connection, player: str, table_id: str, **values: object) -> bool:
    """False if the player has no row for that table."""
    return bool(connection.execute(_CHANGE, {"who": player, "where": table_id, **values}).rowcount)


def remove(connection: Connection, players: Collection[str], table_id: str) -> None:
    connection.execute(delete(games).where(*_at(players, table_id)))


def erase(connection: Connection, player: str) -> None:
    connection.execute(delete(games).where(games.c.player == player))


def move_seat(
    connection: Connection, table_id: str, old: str, new: str, seats: Collection[str]
) -> Result | None:
    """Gives the row to the new holder, and returns its result."""
    mine = update(games).where(*_at([old], table_id)).values(player=new)
    result: Result | None = connection.scalar(mine.returning(games.c.result))
    theirs = update(games).where(*_at(seats, table_id), games.c.opponent == old)
    connection.execute(theirs.values(opponent=new))
    return result


def at_table(connection: Connection, players: Collection[str], table_id: str) -> Sequence[Row]:
    return connection.execute(select(games).where(*_at(players, table_id))).all()


def running(connection: Connection, player: str, most: int | None = None) -> Sequence[Row]:
    """The slow games that wait for the player, the most pressing first, and then the latest."""
    order = games.c.due_at.nulls_last(), games.c.at.desc(), games.c.table_id.desc()
    query = _latest(player, "running").order_by(None).order_by(*order)
    return connection.execute(query.limit(most)).all()


def finished(
    connection: Connection, player: str, private: bool, before: str | None, most: int
) -> list[Row]:
    """The latest first, starting after the table `before`."""
    last = at_table(connection, [player], before) if before else []
    earlier = [tuple_(games.c.at, games.c.table_id) < (row.at, row.table_id) for row in last]
    categories: list[Category] = ["listed", "private"] if private else ["listed"]
    rows: list[Row] = []
    # One query for each, so that each can follow the index.
    for category in categories:
        rows += connection.execute(_latest(player, category).where(*earlier).limit(most))
    return sorted(rows, key=lambda row: (row.at, row.table_id), reverse=True)[:most]


def all_of(connection: Connection, player: str) -> Sequence[Row]:
    """The oldest first, each with its opponent's `name`, `kind` and `banned`."""
    return connection.execute(
        select(games, players.c.name, players.c.kind, players.c.banned)
        .outerjoin(players, players.c.id == games.c.opponent)
        .where(games.c.player == player)
        .order_by(games.c.at)
    ).all()


def count(connection: Connection, player: str) -> int:
    return connection.execute(select(func.count()).where(games.c.player == player)).scalar_one()


def movable(connection: Connection, guest: str, account: str) -> Sequence[Row]:
    """The guest's games, running ones first. One against the account is the account's already."""
    theirs = games.c.player == guest, games.c.opponent.is_distinct_from(account), _installed()
    query = select(games.c.table_id, games.c.shelf).where(*theirs).order_by(~_RUNNING)
    return connection.execute(query).all()


def contested(connection: Connection, player: str, among: Collection[str]) -> str | None:
    """The latest of the player's running tables, in these games, that has another player."""
    query = _latest(player, "running").where(games.c.game.in_(among), _with_another())
    row = connection.execute(query.limit(1)).first()
    return row.table_id if row else None


def waiting_or_contested(connection: Connection, players: Collection[str]) -> Sequence[Row]:
    """Running tables that have another player or wait for one, the latest first, with `seq`."""
    return connection.execute(
        select(games.c.player, games.c.table_id, games.c.opponent, tables.c.seq)
        .add_columns(games.c.slow, games.c.due_at)
        .join(tables, tables.c.id == games.c.table_id)
        .where(games.c.player.in_(players), _RUNNING, _installed())
        .where(or_(games.c.opponent.is_(None), _with_another()))
        .order_by(games.c.at.desc())
    ).all()


def results_against(connection: Connection, player: str, others: Collection[str]) -> Sequence[Row]:
    """How many `games` have had each `result` against each `opponent`, outside tournaments."""
    theirs = games.c.player == player, games.c.opponent.in_(others), ~games.c.in_event
    query = select(games.c.opponent, games.c.result, func.count().label("games")).where(*theirs)
    return connection.execute(query.group_by(games.c.opponent, games.c.result)).all()


def latest_against(
    connection: Connection, player: str, opponent: str, game: str, most: int
) -> Sequence[Row]:
    """Games that had a result, the latest first."""
    theirs = games.c.player == player, games.c.opponent == opponent, games.c.game == game
    query = select(games).where(*theirs, games.c.result.in_(("win", "draw", "loss")))
    return connection.execute(query.order_by(games.c.at.desc()).limit(most)).all()


def count_running(player: ColumnElement[str]) -> Select[Any]:
    """A subquery, for the store's other modules."""
    return select(func.count()).where(games.c.player == player, _RUNNING)


def rating_changes(connection: Connection, player: str, game: str, most: int) -> Sequence[Row]:
    """The latest first."""
    query = select(games.c.rating_before, games.c.rating_after).where(
        games.c.player == player, games.c.game == game, games.c.rating_after.is_not(None)
    )
    return connection.execute(query.order_by(games.c.at.desc()).limit(most)).all()


def _at(players: Collection[str], table_id: str) -> tuple[ColumnElement[bool], ...]:
    return games.c.player.in_(players), games.c.table_id == table_id


def _latest(player: str, category: Category) -> Select[Any]:
    query = select(games).where(games.c.player == player, games.c.shelf == category, _installed())
    return query.order_by(games.c.at.desc(), games.c.table_id.desc())


def _installed() -> ColumnElement[bool]:
    """The tables of a game whose package has been removed are kept, but are not listed."""
    return games.c.game.in_(registry.names())


def _with_another() -> ColumnElement[bool]:
    return (games.c.opponent != games.c.player) & games.c.opponent.not_in(list(COMPUTERS))
