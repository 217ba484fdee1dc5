"""The challenges that wait for an answer, and whom each player has blocked."""

from collections.abc import Collection, Sequence

from sqlalchemy import Column, Connection, Double, String, Table, delete, select, update

from paperpitch import registry
from paperpitch.server.store import Row
from paperpitch.server.store.access import insert
from paperpitch.server.store.players import players
from paperpitch.server.store.schema import metadata

challenges = Table(
    "challenges",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("sender", String, nullable=False),
    Column("receiver", String, nullable=False, index=True),
    Column("game", String, nullable=False),
    Column("at", Double, nullable=False),
)

blocks = Table(
    "blocks",
    metadata,
    Column("player", String, primary_key=True),
    Column("blocked", String, primary_key=True, index=True),
    Column("table_id", String, nullable=False),  # Where they met. Pages name the block by it.
)


def add(connection: Connection, **row: object) -> None:
    connection.execute(challenges.insert().values(**row))


def change(connection: Connection, table_id: str, sender: str, receiver: str) -> None:
    its = update(challenges).where(challenges.c.table_id == table_id)
    connection.execute(its.values(sender=sender, receiver=receiver))


def remove(connection: Connection, table_id: str) -> None:
    connection.execute(delete(challenges).where(challenges.c.table_id == table_id))


def received(connection: Connection, receivers: Collection[str]) -> Sequence[Row]:
    """The oldest first, each with its sender's `name` and `kind`."""
    return connection.execute(
        select(challenges, players.c.name, players.c.kind)
        .outerjoin(players, players.c.id == challenges.c.sender)
        .where(challenges.c.receiver.in_(receivers), challenges.c.game.in_(registry.names()))
        .order_by(challenges.c.at)
    ).all()


def block(connection: Connection, player: str, blocked: str, table_id: str) -> None:
    row = insert(connection, blocks).values(player=player, blocked=blocked, table_id=table_id)
    connection.execute(row.on_conflict_do_nothing())


def unblock(connection: Connection, player: str, table_id: str) -> None:
    connection.execute(
        delete(blocks).where(blocks.c.player == player, blocks.c.table_id == table_id)
    )


def blocked_by(connection: Connection, player: str) -> Sequence[Row]:
    return connection.execute(select(blocks).where(blocks.c.player == player)).all()


def move(connection: Connection, old: str, new: str) -> None:
    """A block follows both the one who made it and the one whom it keeps away."""
    either = (blocks.c.player == old) | (blocks.c.blocked == old)
    for *pair, table_id in connection.execute(delete(blocks).where(either).returning(blocks)).all():
        player, blocked = (new if one == old else one for one in pair)
        if player != blocked:
            block(connection, player, blocked, table_id)


def erase(connection: Connection, player: str) -> None:
    connection.execute(delete(challenges).where(challenges.c.receiver == player))
    connection.execute(
        delete(blocks).where((blocks.c.player == player) | (blocks.c.blocked == player))
    )
