"""Who is who: names, passwords, and the tokens that stand for a player."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, Self

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    Integer,
    String,
    Table,
    bindparam,
    delete,
    false,
    func,
    literal,
    null,
    select,
    union_all,
    update,
)
from sqlalchemy.exc import IntegrityError

from paperpitch.server.store import Row
from paperpitch.server.store.access import insert
from paperpitch.server.store.schema import metadata

Kind = Literal["guest", "account", "bot", "deleted"]

_SESSIONS_KEPT = 20
COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that Chromium keeps a cookie."""

# A guest has no row until they pick a name.
players = Table(
    "players",
    metadata,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("name", String, index=True),
    Column("handle", String, index=True, unique=True),  # The name, folded; guests have none.
    Column("password", String),
    Column("owner", String, index=True),  # A bot's.
    Column("banned", Boolean, nullable=False, default=False),
    Column("since", Double, nullable=False),
    Column("revoked_at", Double, index=True),  # When a token last lost its worth.
    Column("wrong_guesses", Integer),  # At the password, from `guessed_since` on.
    Column("guessed_since", Double),
)

sessions = Table(
    "sessions",
    metadata,
    Column("key", String, primary_key=True),  # The token's hash.
    Column("player", String, nullable=False, index=True),
    Column("since", Double, nullable=False),
)

# Any other unknown token is a guest's, so these are kept for as long as a cookie may hold them.
ended_sessions = Table(
    "ended_sessions",
    metadata,
    Column("key", String, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)

PERSON = (players.c.id, players.c.name, players.c.kind, players.c.banned)

# Every request runs this, and building it would take longer than that.
_SIGNED_IN = select(sessions.c.player).where(sessions.c.key == bindparam("key")).scalar_subquery()
_WITH_KEY = union_all(
    select(*PERSON).where(players.c.id == func.coalesce(_SIGNED_IN, bindparam("key"))),
    select(ended_sessions.c.key, null(), literal("deleted"), false()).where(
        ended_sessions.c.key == bindparam("key")
    ),
)


class Person(NamedTuple):
    id: str
    name: str | None = None
    kind: Kind = "guest"
    banned: bool = False

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(row.id, row.name, row.kind, row.banned)

    @property
    def has_profile(self) -> bool:
        return self.kind in ("account", "bot") and not self.banned


def among(connection: Connection, ids: Collection[str]) -> Sequence[Row]:
    """The fields of a `Person`, and the `owner` of a bot."""
    return connection.execute(select(*PERSON, players.c.owner).where(players.c.id.in_(ids))).all()


def with_id(connection: Connection, player: str) -> Row | None:
    return connection.execute(select(players).where(players.c.id == player)).first()


def with_handle(connection: Connection, handle: str) -> Row | None:
    return connection.execute(select(players).where(players.c.handle == handle)).first()


def called(connection: Connection, name: str, handle: str) -> Sequence[Row]:
    """The guests of this name, and the account or bot of this handle, oldest first."""
    either = (players.c.name == name) | (players.c.handle == handle)
    return connection.execute(select(players).where(either).order_by(players.c.since)).all()


def bots_of(connection: Connection, owner: str) -> list[Person]:
    query = select(*PERSON).where(players.c.owner == owner).order_by(players.c.since)
    return [Person.of(row) for row in connection.execute(query)]


def revoked_since(connection: Connection, at: float) -> list[Person]:
    """Those who have had a token revoked since then, as by a ban or a sign-out."""
    query = select(*PERSON).where(players.c.revoked_at > at)
    return [Person.of(row) for row in connection.execute(query)]


def add_bot(connection: Connection, bot: str, owner: str, now: float) -> None:
    connection.execute(players.insert().values(id=bot, kind="bot", owner=owner, since=now))


def take_name(connection: Connection, player: str, name: str, handle: str) -> bool:
    """False if another player has the handle. The transaction must then be rolled back."""
    try:
        change(connection, player, name=name, handle=handle)
    except IntegrityError:
        return False
    return True


def with_key(connection: Connection, key: str) -> Person | None:
    """The player whose session has this key, or else the one whose id it is.

    The key of a session that has ended gives a deleted player with that id.
    """
    row = connection.execute(_WITH_KEY, {"key": key}).first()
    return Person.of(row) if row else None


def locked(connection: Connection, player: str, now: float) -> Row:
    """The player's row, made if need be. Nobody else can change it during this transaction."""
    add = insert(connection, players).values(id=player, kind="guest", since=now)
    connection.execute(add.on_conflict_do_nothing())
    return connection.execute(select(players).where(players.c.id == player).with_for_update()).one()


def change(connection: Connection, player: str, **values: object) -> None:
    connection.execute(update(players).where(players.c.id == player).values(**values))


def open_session(connection: Connection, player: str, key: str, now: float) -> None:
    theirs = sessions.c.player == player
    newest = select(sessions.c.key).where(theirs).order_by(sessions.c.since.desc())
    stale = sessions.c.key.not_in(newest.limit(_SESSIONS_KEPT - 1))
    if _end_sessions(connection, theirs & stale, now):
        change(connection, player, revoked_at=now)
    connection.execute(sessions.insert().values(key=key, player=player, since=now))


def close_sessions(connection: Connection, player: str, now: float, key: str | None = None) -> None:
    """Closes the one with this key, or all of them."""
    change(connection, player, revoked_at=now)
    theirs = sessions.c.player == player
    _end_sessions(connection, theirs if key is None else theirs & (sessions.c.key == key), now)


def _end_sessions(connection: Connection, which: ColumnElement[bool], now: float) -> bool:
    keys = connection.scalars(delete(sessions).where(which).returning(sessions.c.key)).all()
    if keys:
        connection.execute(ended_sessions.insert(), [{"key": key, "at": now} for key in keys])
        connection.execute(delete(ended_sessions).where(ended_sessions.c.at < now - COOKIE_SECONDS))
    return bool(keys)
