"""What is said at tables. It is kept outside the log, so that it can be deleted."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    Double,
    Index,
    String,
    Table,
    Text,
    delete,
    func,
    or_,
    select,
    update,
)

from paperpitch.server.store.access import insert
from paperpitch.server.store.schema import metadata

chat = Table(
    "chat",
    metadata,
    Column("id", String, primary_key=True),
    Column("table_id", String, nullable=False),
    Column("room", String, nullable=False),
    Column("player", String, nullable=False, index=True),
    Column("at", Double, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Index("ix_chat_room", "table_id", "room", "at"),
)


class ChatLine(NamedTuple):
    id: str
    table_id: str
    room: str
    player: str
    at: float
    text: str


def add(connection: Connection, line: ChatLine) -> ChatLine:
    """Gives the earlier line, if its id has been used."""
    new = insert(connection, chat).values(line._asdict()).on_conflict_do_nothing()
    if connection.execute(new.returning(chat.c.id)).first():
        return line
    return ChatLine(*connection.execute(select(chat).where(chat.c.id == line.id)).one())


def latest(
    connection: Connection, table_id: str, room: str, speakers: Collection[str], most: int
) -> list[ChatLine]:
    """The lines of one room, and those of `speakers` in any room, oldest first."""
    heard = or_(chat.c.room == room, chat.c.player.in_(speakers))
    query = select(chat).where(chat.c.table_id == table_id, heard).order_by(chat.c.at.desc())
    return [ChatLine(*row) for row in connection.execute(query.limit(most))][::-1]


def said_by(connection: Connection, player: str) -> list[ChatLine]:
    query = select(chat).where(chat.c.player == player).order_by(chat.c.at)
    return [ChatLine(*row) for row in connection.execute(query)]


def count(connection: Connection, player: str) -> int:
    return connection.execute(select(func.count()).where(chat.c.player == player)).scalar_one()


def erase(connection: Connection, player: str) -> None:
    connection.execute(delete(chat).where(chat.c.player == player))


def erase_before(connection: Connection, at: float) -> None:
    connection.execute(delete(chat).where(chat.c.at < at))


def move(connection: Connection, guest: str, account: str) -> None:
    connection.execute(update(chat).where(chat.c.player == guest).values(player=account))
