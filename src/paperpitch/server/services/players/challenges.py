"""Bots that are online, and sitting down with one."""

import asyncio
import contextlib
import random
import secrets
import time
from collections.abc import AsyncGenerator, Collection
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, select

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store.access import Unavailable
from paperpitch.server.store.appending import Work
from paperpitch.server.store.lobby import bots_online
from paperpitch.server.store.player_games import on_shelf, sittings
from paperpitch.server.store.players import PERSON, Person, players
from paperpitch.server.tables.events import Event
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tables.view import Update

MOST_TABLES = 16
_BEAT_SECONDS = 8
_LAPSE_SECONDS = 20

_CHANCE = random.SystemRandom()


class OnlineBot(NamedTuple):
    person: Person
    games: list[str]
    tables: int
    playing: int
    owner: str

    @property
    def busy(self) -> bool:
        return self.playing >= self.tables


class Challenges:
    def __init__(self, core: Core, play: Play) -> None:
        self._settings = core.settings
        self._database = core.database
        self._news = core.news
        self._play = play
        core.log.riders.append(_rider)
        core.rooms.written.append(self._tell)

    async def online(self, now: float) -> list[OnlineBot]:
        if not self._settings.allows("accounts"):
            return []
        playing = _running(bots_online.c.player).scalar_subquery().label("playing")
        rows = await self._database.read(
            select(bots_online, *PERSON, players.c.owner, playing)
            .join(players, players.c.id == bots_online.c.player)
            .where(bots_online.c.until > now, players.c.kind == "bot", ~players.c.banned)
            .order_by(players.c.handle, bots_online.c.until)
        )
        latest = {row.id: row for row in rows}.values()
        return [
            OnlineBot(Person.of(row), row.games.split(), row.tables, row.playing, row.owner)
            for row in latest
        ]

    async def challenge(self, player: str, bot: Person, game: str, rated: bool) -> Table:
        """A bot that is online has said what it plays, so it is seated without being asked."""
        self._settings.require("lobby")
        online = next((one for one in await self.online(time.time()) if one.person == bot), None)
        if online is None or game not in online.games or player == bot.id:
            raise Refused("bot-away", Message("that bot is not taking this challenge now"))
        seats, terms = _CHANCE.sample([player, bot.id], 2), Terms(rated=rated, listed=True)
        return await self._play.open_between(seats, game, {}, terms)

    async def frames(
        self, bot: str, games: Collection[str], tables: int
    ) -> AsyncGenerator[dict[str, Any], None]:
        """Keeps the bot online, and lists its running games: on each change, and on each beat."""
        line = {
            "line": secrets.token_hex(8),
            "player": bot,
            "games": " ".join(games),
            "tables": tables,
        }
        woken = asyncio.Event()
        try:
            with self._news.listening(f"seats:{bot}", lambda _: woken.set()):
                while True:
                    woken.clear()
                    await self._database.transact(partial(_renew, line))
                    rows = await self._database.read(on_shelf(bot, "running"))
                    running = [
                        {"id": row.table_id, "game": row.game} for row in rows if row.opponent
                    ]
                    yield {"type": "tables", "tables": running}
                    with contextlib.suppress(TimeoutError):
                        async with asyncio.timeout(_BEAT_SECONDS):
                            await woken.wait()
        finally:
            gone = delete(bots_online).where(bots_online.c.line == line["line"])
            with contextlib.suppress(Unavailable):
                await self._database.transact(lambda connection: connection.execute(gone))

    def _tell(self, update: Update) -> None:
        if update.kind in ("opened", "seated") or update.table.outcome:
            for holder in update.table.seats:
                self._news.publish(f"seats:{holder}", b"")


def _running(bot: object) -> Any:
    return select(func.count()).where(sittings.c.player == bot, sittings.c.shelf == "running")


def _rider(table: Table, event: Event) -> Work | None:
    """Counts in the table's own transaction, so two new games cannot share a bot's last seat."""
    opens_seated = event.seq == 1 and table.seats
    if opens_seated and not (table.terms.event or table.has_computer or table.one_screen):
        return partial(_check_room, table)
    return None


def _check_room(table: Table, connection: Connection) -> None:
    bot = bots_online.c.player
    others = _running(bot).where(sittings.c.table_id != table.id).scalar_subquery()
    full = select(bot).where(
        bot.in_(table.seats), bots_online.c.until > time.time(), bots_online.c.tables <= others
    )
    if connection.scalar(full.limit(1)):
        raise Refused("bot-busy", Message("that bot is busy with other games"))


def _renew(line: dict[str, object], connection: Connection) -> None:
    now = time.time()
    connection.execute(
        delete(bots_online).where(
            (bots_online.c.line == line["line"]) | (bots_online.c.until < now)
        )
    )
    connection.execute(bots_online.insert(), {**line, "until": now + _LAPSE_SECONDS})
