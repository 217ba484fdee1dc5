"""Push subscriptions, the key that signs for the server, and the notices still to be sent."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    Integer,
    String,
    Table,
    delete,
    select,
    update,
)

from paperpitch.server.store import Row
from paperpitch.server.store.access import insert
from paperpitch.server.store.schema import metadata

Kind = Literal["challenge", "begun", "turn", "reminder", "claim", "over"]

_SUBSCRIPTIONS_KEPT = 10

server_keys = Table(
    "server_keys",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", String, primary_key=True),  # The endpoint's hash.
    Column("player", String, nullable=False, index=True),
    Column("session", String, nullable=False, index=True),  # The key of its browser's cookie.
    Column("endpoint", String, nullable=False),
    Column("p256dh", String, nullable=False),
    Column("auth", String, nullable=False),
    Column("language", String, nullable=False),
    Column("site", String, nullable=False),  # Our host's name, as that browser knows it.
    Column("since", Double, nullable=False),
)

notices = Table(
    "notices",
    metadata,
    Column("player", String, primary_key=True),
    Column("table_id", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("subscription", String, primary_key=True),
    Column("due_at", Double, nullable=False, index=True),
    Column("tries", Integer, nullable=False),
)


class Notice(NamedTuple):
    player: str
    table_id: str
    kind: Kind
    due_at: float
    subscription: str = ""
    """Empty until it falls due, when it is copied for each of the player's subscriptions."""
    tries: int = 0


def server_key(connection: Connection, name: str, make: Callable[[], str]) -> str:
    """Of several processes that start together, all get the first one's key."""
    row = insert(connection, server_keys).values(name=name, value=make())
    connection.execute(row.on_conflict_do_nothing())
    key: str = connection.execute(
        select(server_keys.c.value).where(server_keys.c.name == name)
    ).scalar_one()
    return key


def subscribe(
    connection: Connection, id: str, player: str, session: str, row: Mapping[str, object]
) -> None:
    theirs = subscriptions.c.player == player
    newest = select(subscriptions.c.id).where(theirs).order_by(subscriptions.c.since.desc())
    stale = theirs & subscriptions.c.id.not_in(newest.limit(_SUBSCRIPTIONS_KEPT - 1))
    connection.execute(delete(subscriptions).where(stale | (subscriptions.c.session == session)))
    values = {"player": player, "session": session, **row}
    added = insert(connection, subscriptions).values(id=id, **values)
    connection.execute(added.on_conflict_do_update(index_elements=["id"], set_=values))


def unsubscribe(connection: Connection, session: str) -> None:
    connection.execute(delete(subscriptions).where(subscriptions.c.session == session))


def drop(connection: Connection, id: str) -> None:
    connection.execute(delete(subscriptions).where(subscriptions.c.id == id))


def change_subscription(connection: Connection, old_session: str, values: dict[str, str]) -> None:
    its = update(subscriptions).where(subscriptions.c.session == old_session)
    connection.execute(its.values(**values))


def is_subscribed(connection: Connection, session: str) -> bool:
    query = select(subscriptions.c.id).where(subscriptions.c.session == session)
    return connection.execute(query).first() is not None


def subscriptions_of(connection: Connection, player: str) -> Sequence[Row]:
    return connection.execute(select(subscriptions).where(subscriptions.c.player == player)).all()


def schedule(connection: Connection, notice: Notice) -> None:
    """It takes the place of any such notice that is waiting."""
    row = insert(connection, notices).values(**notice._asdict())
    later = {"due_at": notice.due_at, "tries": notice.tries}
    connection.execute(row.on_conflict_do_update(index_elements=notices.primary_key, set_=later))


def due(connection: Connection, now: float, most: int) -> list[Notice]:
    query = select(notices).where(notices.c.due_at <= now).order_by(notices.c.due_at).limit(most)
    return [Notice(**row._asdict()) for row in connection.execute(query)]


def take(connection: Connection, notice: Notice) -> bool:
    """Removes it. False if another process has, or an event has rescheduled it."""
    same: list[ColumnElement[bool]] = [
        notices.c[name] == value for name, value in notice._asdict().items()
    ]
    return bool(connection.execute(delete(notices).where(*same)).rowcount)


def forget_table(connection: Connection, players: Sequence[str], table_id: str) -> None:
    connection.execute(
        delete(notices).where(notices.c.player.in_(players), notices.c.table_id == table_id)
    )


def move_notices(connection: Connection, old: str, new: str, table_id: str) -> None:
    its = delete(notices).where(notices.c.player == old, notices.c.table_id == table_id)
    for row in connection.execute(its.returning(notices)).all():
        schedule(connection, Notice(**row._asdict())._replace(player=new))


def erase(connection: Connection, player: str) -> None:
    for table in (subscriptions, notices):
        connection.execute(delete(table).where(table.c.player == player))
