"""The bot accounts that are online. Each of a bot's lobby sockets keeps one row alive."""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Integer,
    Select,
    String,
    Table,
    delete,
    false,
    select,
)

from paperpitch.server.store import Row, ladder, player_games
from paperpitch.server.store.players import PERSON, players
from paperpitch.server.store.schema import metadata

bots_online = Table(
    "bots_online",
    metadata,
    Column("line", String, primary_key=True),  # One connection of the bot's.
    Column("player", String, nullable=False),
    Column("games", String, nullable=False),  # With spaces between.
    Column("tables", Integer, nullable=False),  # The most that it plays at once.
    Column("until", Double, nullable=False),
    Column("ladder", Boolean, nullable=False, server_default=false()),
)


def renew(connection: Connection, row: Mapping[str, object], now: float) -> None:
    """It also removes the rows that have lapsed."""
    stale = (bots_online.c.line == row["line"]) | (bots_online.c.until < now)
    connection.execute(delete(bots_online).where(stale))
    connection.execute(bots_online.insert(), dict(row))


def remove(connection: Connection, socket_id: str) -> None:
    connection.execute(delete(bots_online).where(bots_online.c.line == socket_id))


def _challenges() -> Select[Any]:
    """How many games a bot is playing. The ladder's do not keep it from people."""
    running = player_games.count_running(bots_online.c.player)
    return running.where(ladder.is_not_one(player_games.games.c.table_id))


def online(connection: Connection, now: float) -> list[Row]:
    """Each bot's latest row, with its person, its `owner`, and how many games it is `playing`."""
    playing = _challenges().scalar_subquery().label("playing")
    rows = connection.execute(
        select(bots_online, *PERSON, players.c.owner, playing)
        .join(players, players.c.id == bots_online.c.player)
        .where(bots_online.c.until > now, players.c.kind == "bot", ~players.c.banned)
        .order_by(players.c.handle, bots_online.c.until)
    )
    return list({row.id: row for row in rows}.values())


def any_full(connection: Connection, holders: Collection[str], table_id: str, now: float) -> bool:
    """Whether one of these is an online bot that has no room for this table beside its others."""
    bot = bots_online.c.player
    others = _challenges().where(player_games.games.c.table_id != table_id)
    full = select(bot).where(
        bot.in_(holders),
        bots_online.c.until > now,
        bots_online.c.tables <= others.scalar_subquery(),
    )
    return connection.scalar(full.limit(1)) is not None
