"""The codes by which players go on in another browser. A player has at most one."""

from sqlalchemy import Column, Connection, Double, String, Table, delete, select

from paperpitch.server.store import Row
from paperpitch.server.store.schema import metadata

transfers = Table(
    "transfers",
    metadata,
    Column("player", String, primary_key=True),
    Column("key", String, nullable=False, index=True),  # The code's hash.
    Column("session", String, nullable=False),  # The key of the browser that asked for it.
    Column("path", String, nullable=False),  # The page to go on at.
    Column("until", Double, nullable=False, index=True),
)


def replace(connection: Connection, now: float, player: str, **row: object) -> None:
    connection.execute(
        delete(transfers).where((transfers.c.player == player) | (transfers.c.until < now))
    )
    connection.execute(transfers.insert().values(player=player, **row))


def live(connection: Connection, key: str, now: float) -> Row | None:
    query = select(transfers).where(transfers.c.key == key, transfers.c.until > now)
    return connection.execute(query).first()


def spend(connection: Connection, key: str) -> bool:
    """False if another request has spent it first."""
    return bool(connection.execute(delete(transfers).where(transfers.c.key == key)).rowcount)
