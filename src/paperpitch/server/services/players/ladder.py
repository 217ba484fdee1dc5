"""The ladder: rated games among the bots that have entered it, and against the built-in levels.

Every process attends to it. People come first: a bot that is playing anybody gets no new game, a
ladder game never fills a bot's tables, and none begins while people wait for the computer.
"""

import asyncio
import contextlib
import random
import secrets
import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from paperpitch import registry
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import ratings
from paperpitch.server.services.players.glicko import Rating
from paperpitch.server.services.players.online_bots import OnlineBot, online_at
from paperpitch.server.services.runtime.rate_limiter import RateLimiter
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import Connection, Row, ladder, standings
from paperpitch.server.store.access import advisory_lock
from paperpitch.server.store.appending import SqlStep
from paperpitch.server.tables import timing
from paperpitch.server.tables.events import Event
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tables.view import Update

PAUSE_SECONDS = 0.05
TERMS = Terms("30s/move", rated=True, listed=True)
_IDLE_SECONDS = 2
_ARRIVAL_SECONDS = 45
_BOT_PREFERENCE = 2
"""How much likelier a bot is than an anchor of the same rating."""
_CHANCE = random.SystemRandom()


class Fixture(NamedTuple):
    game: str
    seats: tuple[str, str]


class Ladder:
    def __init__(self, core: Core, play: Play, limiter: RateLimiter) -> None:
        self._core, self._database, self._play, self._limiter = core, core.database, play, limiter
        self._called = asyncio.Event()

    @property
    def is_open(self) -> bool:
        allows = self._core.settings.allows
        return allows("accounts") and allows("lobby") and self._limiter.most("ladder-tables") > 0

    async def running(self) -> Sequence[Row]:
        return await self._database.read(ladder.running)

    def call_if_over(self, update: Update) -> None:
        if update.table.outcome and update.table.terms == TERMS:
            self._called.set()

    async def work(self) -> None:
        self._called.clear()
        await self.attend()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_IDLE_SECONDS):
                await self._called.wait()

    async def attend(self) -> None:
        """Sees to the running games, and then fills the free tables."""
        for row in await self.running():
            await self._see_to(row.table_id, Fixture(row.game, (row.first, row.second)))
        most = self._limiter.most("ladder-tables")
        while self.is_open and not self._core.workers.thinking.busy:
            if not await self._database.read(_next_fixture, most):
                return
            try:
                await self._limiter.spend("ladder-games", "")
            except Refused:
                return
            table_id = secrets.token_hex(9)
            fixture = await self._database.transact(_reserve, most, table_id)
            if fixture is None or not await self._see_to(table_id, fixture):
                return

    async def _see_to(self, table_id: str, fixture: Fixture) -> bool:
        """Opens the table if it is not there yet, and ends a game that a bot has left."""
        table = None
        with contextlib.suppress(Refused):
            table = await self._opened(table_id, fixture) if registry.exists(fixture.game) else None
        if table is None or table.outcome:
            await self._database.transact(ladder.remove, table_id)
            return False
        moment = await self._play.uptime.moment()
        with contextlib.suppress(Refused):
            if table.clocks.absent:
                deserted, late = moment.uptime_since(table.opened_at) > _ARRIVAL_SECONDS, []
            else:
                deserted = len(late := timing.late(table, moment)) > 1
            if deserted:
                await self._play.call_off(table_id)
            elif late:
                await self._play.claim(table_id, table.seats[1 - late[0]], None)
        return True

    async def _opened(self, table_id: str, fixture: Fixture) -> Table:
        with contextlib.suppress(Refused):
            return await self._core.cache.table(table_id)
        return await self._play.open_between(fixture.seats, fixture.game, {}, TERMS, table_id)


def hook(table: Table, event: Event) -> SqlStep | None:
    ends_one = table.outcome is not None and table.terms == TERMS
    return partial(_forget, table.id) if ends_one else None


def _forget(table_id: str, connection: Connection) -> None:
    ladder.remove(connection, table_id)


def _reserve(connection: Connection, most: int, table_id: str) -> Fixture | None:
    advisory_lock(connection, "ladder")
    if fixture := _next_fixture(connection, most):
        seats = dict(zip(("first", "second"), fixture.seats, strict=True))
        ladder.add(
            connection, {"table_id": table_id, "game": fixture.game, "at": time.time(), **seats}
        )
    return fixture


def _next_fixture(connection: Connection, most: int) -> Fixture | None:
    now, running = time.time(), ladder.running(connection)
    if len(running) >= most:
        return None
    seated = {holder for row in running for holder in (row.first, row.second)}
    free = [
        bot
        for bot in online_at(connection, now)
        if bot.in_ladder and not bot.playing and bot.person.id not in seated
    ]
    rows = standings.ratings_among(connection, [bot.person.id for bot in free]) if free else ()
    return drawn_fixture(free, {(row.player, row.game): row.rating for row in rows}, _CHANCE)


def drawn_fixture(
    free: Sequence[OnlineBot], rated: Mapping[tuple[str, str], float], rng: random.Random
) -> Fixture | None:
    """Any bot and any of its games. An opponent is the likelier, the more the game would tell."""
    entries = [(bot, game) for bot in free for game in bot.games if registry.exists(game)]
    if not entries:
        return None
    bot, game = rng.choice(entries)

    def rating_of(one: OnlineBot) -> float:
        return rated.get((one.person.id, game), Rating().rating)

    def information(other: float) -> float:
        expected = 1 / (1 + 10 ** ((other - rating_of(bot)) / 400))
        return float(expected * (1 - expected))

    weights = {name: information(anchor.rating) for name, anchor in ratings.anchors(game).items()}
    for other in free:
        if other.owner != bot.owner and game in other.games:
            weights[other.person.id] = _BOT_PREFERENCE * information(rating_of(other))
    if not weights:
        return None
    (opponent,) = rng.choices(list(weights), list(weights.values()))
    first, second = rng.sample([bot.person.id, opponent], 2)
    return Fixture(game, (first, second))
