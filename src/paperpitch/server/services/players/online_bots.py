"""Bots that are online, and sitting down with one."""

import asyncio
import contextlib
import random
import secrets
import time
from collections.abc import AsyncGenerator, Collection
from functools import partial
from typing import Any, NamedTuple

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import Connection, ladder, online_bots, player_games
from paperpitch.server.store.access import Unavailable
from paperpitch.server.store.appending import SqlStep
from paperpitch.server.store.players import Person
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
    in_ladder: bool

    @property
    def busy(self) -> bool:
        return self.playing >= self.tables


class OnlineBots:
    def __init__(self, core: Core, play: Play) -> None:
        self._settings = core.settings
        self._database = core.database
        self._pubsub = core.pubsub
        self._play = play

    async def online(self, now: float) -> list[OnlineBot]:
        if not self._settings.allows("accounts"):
            return []
        return await self._database.read(online_at, now)

    async def challenge(self, player: str, bot: Person, game: str, rated: bool) -> Table:
        """A bot that is online has said what it plays, so it is seated without being asked."""
        self._settings.require("lobby")
        online = next((one for one in await self.online(time.time()) if one.person == bot), None)
        if online is None or game not in online.games or player == bot.id:
            raise Refused("bot-away", Message("that bot is not taking this challenge now"))
        seats, terms = _CHANCE.sample([player, bot.id], 2), Terms(rated=rated, listed=True)
        return await self._play.open_between(seats, game, {}, terms)

    async def frames(
        self, bot: str, games: Collection[str], tables: int, in_ladder: bool = False
    ) -> AsyncGenerator[dict[str, Any], None]:
        """Keeps the bot online, and lists its running games: on each change, and on each beat."""
        socket_id = secrets.token_hex(8)
        offer: dict[str, object] = {
            "line": socket_id,
            "player": bot,
            "games": " ".join(games),
            "tables": tables,
        }
        offer["ladder"] = in_ladder
        woken = asyncio.Event()
        try:
            with self._pubsub.listening(f"seats:{bot}", lambda _: woken.set()):
                while True:
                    woken.clear()
                    await self._database.transact(_renew, offer)
                    yield {"type": "tables", "tables": await self._database.read(_running, bot)}
                    with contextlib.suppress(TimeoutError):
                        async with asyncio.timeout(_BEAT_SECONDS):
                            await woken.wait()
        finally:
            with contextlib.suppress(Unavailable):
                await self._database.transact(online_bots.remove, socket_id)

    def tell_bots(self, update: Update) -> None:
        if update.kind in ("opened", "seated") or update.table.outcome:
            for holder in update.table.seats:
                self._pubsub.publish(f"seats:{holder}", b"")


def online_at(connection: Connection, now: float) -> list[OnlineBot]:
    return [
        OnlineBot(Person.of(row), row.games.split(), row.tables, row.playing, row.owner, row.ladder)
        for row in online_bots.online(connection, now)
    ]


def _running(connection: Connection, bot: str) -> list[dict[str, object]]:
    of_the_ladder = {row.table_id for row in ladder.running(connection)}
    return [
        {"id": row.table_id, "game": row.game, "ladder": row.table_id in of_the_ladder}
        for row in player_games.running(connection, bot)
        if row.opponent
    ]


def hook(table: Table, event: Event) -> SqlStep | None:
    """Counts in the table's own transaction, so two new games cannot share a bot's last seat."""
    opens_seated = event.seq == 1 and table.seats
    if opens_seated and not (table.terms.event or table.has_computer or table.one_screen):
        return partial(_check_room, table)
    return None


def _check_room(table: Table, connection: Connection) -> None:
    if online_bots.any_full(connection, table.seats, table.id, time.time()):
        raise Refused("bot-busy", Message("that bot is busy with other games"))


def _renew(connection: Connection, offer: dict[str, object]) -> None:
    now = time.time()
    online_bots.renew(connection, {**offer, "until": now + _LAPSE_SECONDS}, now)
