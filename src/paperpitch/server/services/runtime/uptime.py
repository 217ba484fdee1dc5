"""The time, and how much of it the server was down for."""

import asyncio
import time

from paperpitch.server.store import heartbeat
from paperpitch.server.store.access import Database
from paperpitch.server.tables.moment import Moment, Outage

BEAT_SECONDS = 2
GAP_SECONDS = 4
"""A longer silence is an outage."""


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._outages: tuple[Outage, ...] = ()
        self._beaten_at = 0.0
        self._beating: asyncio.Task[None] | None = None

    async def moment(self) -> Moment:
        if known := self.known_moment():
            return known
        await self.beat()
        return Moment(time.time(), self._outages)

    def known_moment(self) -> Moment | None:
        """No outage can have passed since a recent beat. After an older one, it must be asked."""
        now = time.time()
        return None if now - self._beaten_at > GAP_SECONDS else Moment(now, self._outages)

    async def beat(self) -> None:
        """All who ask meanwhile share one beat."""
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._beat())
        await asyncio.shield(self._beating)

    async def _beat(self) -> None:
        # At a start, one missed beat is enough: a restart can be quick.
        gap = GAP_SECONDS if self._beaten_at else BEAT_SECONDS
        known_until = self._outages[-1].ended if self._outages else 0
        self._beaten_at, outages = await self._database.transact(
            lambda connection: heartbeat.beat(connection, gap, known_until), urgent=True
        )
        self._outages += outages
