"""The explorer's index. It is worked out from games that are kept elsewhere, when it is asked for.

A shelf is a player's id, for their own games and uploads, or `LISTED`.
"""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    delete,
    func,
    literal_column,
    select,
)

from paperpitch.server.store import Row
from paperpitch.server.store.access import advisory_lock
from paperpitch.server.store.player_games import games as sittings
from paperpitch.server.store.players import players as people
from paperpitch.server.store.reviews import reviews, uploads
from paperpitch.server.store.schema import metadata

LISTED = "listed"

_LATE_SECONDS = 600
"""How much later than a listed game its predecessor can still have been stored."""

indexed_games = Table(
    "indexed_games",
    metadata,
    Column("shelf", String, primary_key=True),
    Column("source", String, primary_key=True),  # The id of a table, or of an uploaded game.
    Column("game", String, nullable=False),
    Column("at", Double, nullable=False),
    Column("number", Integer, nullable=False),  # Counts a shelf's games.
    Column("fingerprint", String),  # Null for a game that repeats another, and is not counted.
    Column("seat", Integer),  # The player's own.
    Column("record", LargeBinary),  # Of a player's own table, with no names in it.
    Index("ix_indexed_games_fingerprint", "shelf", "fingerprint"),
    Index("ix_indexed_games_number", "shelf", "number"),
    Index("ix_indexed_games_at", "shelf", "game", "at"),
)

indexed_moves = Table(
    "indexed_moves",
    metadata,
    Column("shelf", String, primary_key=True),
    Column("digest", BigInteger, primary_key=True, autoincrement=False),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("move", String, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("own", Boolean, nullable=False),
    Column("score", Double),
    Column("rating", Double),
    sqlite_with_rowid=False,
)

_COUNTED = sittings.c.result.in_(["win", "draw", "loss"])


def _is_new(shelf: str, source: ColumnElement[str]) -> ColumnElement[bool]:
    same = indexed_games.c.shelf == shelf, indexed_games.c.source == source
    return ~select(indexed_games.c.source).where(*same).exists()


def new_tables(connection: Connection, shelf: str, game: str, most: int) -> Sequence[Row]:
    """The `table_id` and `at` of finished tables that the shelf lacks, the oldest first."""
    query = select(sittings.c.table_id, sittings.c.at).distinct()
    query = query.where(sittings.c.game == game, _COUNTED, _is_new(shelf, sittings.c.table_id))
    if shelf == LISTED:
        its = indexed_games.c.shelf == LISTED, indexed_games.c.game == game
        latest = connection.scalar(select(func.max(indexed_games.c.at)).where(*its)) or 0
        # A partial index is used only for a constant.
        is_listed = sittings.c.shelf == literal_column("'listed'")
        query = query.where(is_listed, sittings.c.at >= latest - _LATE_SECONDS)
        # The ladder's games would soon outnumber the people's.
        query = query.where(
            sittings.c.player.not_in(select(people.c.id).where(people.c.kind == "bot"))
        )
    else:
        query = query.where(sittings.c.player == shelf)
    return connection.execute(query.order_by(sittings.c.at).limit(most)).all()


def ratings_at(connection: Connection, table_id: str, players: Collection[str]) -> dict[str, float]:
    query = select(sittings.c.player, sittings.c.rating_before).where(
        sittings.c.player.in_(players), sittings.c.table_id == table_id
    )
    return {player: rating for player, rating in connection.execute(query) if rating is not None}


def new_uploads(connection: Connection, player: str, game: str, most: int) -> Sequence[Row]:
    query = (
        select(reviews.c.id, reviews.c.record, reviews.c.summary, uploads.c.at)
        .join(uploads, uploads.c.id == reviews.c.upload)
        .where(uploads.c.player == player, reviews.c.game == game, _is_new(player, reviews.c.id))
    )
    return connection.execute(query.order_by(uploads.c.at, reviews.c.number).limit(most)).all()


def add(
    connection: Connection,
    shelf: str,
    games: Sequence[tuple[Mapping[str, object], Sequence[Mapping[str, object]]]],
) -> None:
    """Each game comes with its moves. One that is there already, or is gone, is passed over."""
    advisory_lock(connection, f"shelf {shelf}")
    on_shelf = indexed_games.c.shelf == shelf
    sources = [game["source"] for game, _ in games]
    fresh = _still_kept(connection, shelf, sources) - set(
        connection.scalars(
            select(indexed_games.c.source).where(on_shelf, indexed_games.c.source.in_(sources))
        )
    )
    prints = indexed_games.c.fingerprint.in_([game["fingerprint"] for game, _ in games])
    seen = set(connection.scalars(select(indexed_games.c.fingerprint).where(on_shelf, prints)))
    last = connection.scalar(select(func.max(indexed_games.c.number)).where(on_shelf)) or 0
    game_rows, move_rows = [], []
    for number, (game, moves) in enumerate(games, last + 1):
        if game["source"] in fresh:
            where, repeats = {"shelf": shelf, "number": number}, game["fingerprint"] in seen
            seen.add(game["fingerprint"])
            game_rows.append({**game, **where, **({"fingerprint": None} if repeats else {})})
            move_rows += [] if repeats else [{**move, **where} for move in moves]
    for table, rows in ((indexed_games, game_rows), (indexed_moves, move_rows)):
        if rows:
            connection.execute(table.insert(), rows)


def _still_kept(connection: Connection, shelf: str, sources: Sequence[object]) -> set[object]:
    """An upload or an account can be deleted while its games are being indexed."""
    if shelf == LISTED:
        return set(sources)
    played = select(sittings.c.table_id).where(
        sittings.c.player == shelf, sittings.c.table_id.in_(sources)
    )
    uploaded = select(reviews.c.id).where(reviews.c.id.in_(sources), reviews.c.upload.is_not(None))
    return set(connection.scalars(played.union(uploaded)))


def tallies(
    connection: Connection, shelf: str, digests: Collection[int], only_own: bool
) -> Sequence[Row]:
    """With the fields of a `Tally`."""
    moves = indexed_moves.c
    keys = moves.digest, moves.seat, moves.move
    sums = [
        total
        for column in (moves.score, moves.rating)
        for total in (func.count(column), func.coalesce(func.sum(column), 0))
    ]
    query = select(*keys, func.count(), *sums).where(
        moves.shelf == shelf, moves.digest.in_(digests)
    )
    return connection.execute((query.where(moves.own) if only_own else query).group_by(*keys)).all()


def own_games(connection: Connection, player: str, game: str, most: int) -> Sequence[Row]:
    """The latest first, each with its review's columns if it has one, and a table's `opponent`."""
    own = indexed_games.c
    query = (
        select(own.source, own.seat, own.at, sittings.c.opponent, reviews.c.upload)
        .add_columns(func.coalesce(own.record, reviews.c.record).label("record"))
        .add_columns(*reviews.c["judged", "done", "moves", "place"])
        .outerjoin(reviews, reviews.c.id == own.source)
        .outerjoin(sittings, (sittings.c.player == player) & (sittings.c.table_id == own.source))
        .where(own.shelf == player, own.game == game)
        .where(own.seat.is_not(None), own.fingerprint.is_not(None))
    )
    return connection.execute(query.order_by(own.at.desc(), own.number.desc()).limit(most)).all()


def games_of(connection: Connection, player: str) -> dict[str, int]:
    """How many of each game the player has finished or uploaded."""
    played = select(sittings.c.game).where(sittings.c.player == player, _COUNTED)
    theirs = select(reviews.c.game).join(uploads, uploads.c.id == reviews.c.upload)
    both = played.union_all(theirs.where(uploads.c.player == player)).subquery()
    return dict(connection.execute(select(both.c.game, func.count()).group_by(both.c.game)).all())


def forget(connection: Connection, shelf: str) -> None:
    """Whatever still belongs on the shelf is indexed again when it is next asked for."""
    advisory_lock(connection, f"shelf {shelf}")
    for table in (indexed_games, indexed_moves):
        connection.execute(delete(table).where(table.c.shelf == shelf))
