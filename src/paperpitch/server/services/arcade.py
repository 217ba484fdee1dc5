"""The services of one server process, wired together."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator

from sqlalchemy import Engine

from paperpitch.server.services.analysis import Coach
from paperpitch.server.services.chat import Chat
from paperpitch.server.services.core import Chore, Core
from paperpitch.server.services.players import Players
from paperpitch.server.services.runtime.cancelling import cancel_and_wait
from paperpitch.server.services.runtime.rate_limiter import Guards
from paperpitch.server.services.settings import Settings
from paperpitch.server.services.tables.broadcaster import HEARTBEAT_SECONDS, ROUNDS
from paperpitch.server.services.tables.computers import Computers
from paperpitch.server.services.tables.play import Play
from paperpitch.server.services.tables.rematch import Leavers
from paperpitch.server.services.tournaments import Club
from paperpitch.server.services.voice import Voice
from paperpitch.server.store.access import Unavailable

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 2


class Arcade(Core):
    def __init__(self, engine: Engine, settings: Settings | None = None) -> None:
        super().__init__(engine, settings or Settings())
        self.guards = Guards(self)
        self.play = Play(self)
        self.leavers = Leavers(self)
        self.players = Players(self, self.play, self.guards)
        self.chat = Chat(self, self.guards)
        self.voice = Voice(self, self.guards)
        self.coach = Coach(self, self.guards)
        self.players.belongings += [self.chat.belongings, self.coach.belongings]
        self.club = Club(self, self.play, self.players, self.guards)
        computers = Computers(self.rooms, self.play, self.workers)
        self.on_due.append(computers.attend)
        self.closing += [computers.close, self.workers.close, self.audience.close]
        self.chores += [
            Chore(_SWEEP_SECONDS, self._sweep),
            Chore(HEARTBEAT_SECONDS / ROUNDS, self.audience.beat),
        ]

    @contextlib.asynccontextmanager
    async def running(self, warm_up: bool) -> AsyncIterator[None]:
        for start in self.starting:
            await start()
        tasks = [asyncio.create_task(_repeat(chore)) for chore in self.chores]
        tasks.append(asyncio.create_task(self.news.run()))
        if warm_up:
            tasks.append(asyncio.create_task(self.workers.warm_all()))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            for close in self.closing:
                close()
            await cancel_and_wait(tasks)
            await self.log.close()

    async def _sweep(self) -> None:
        self.rooms.forget_idle()
        self.news.forget_lapsed()
        for table_id in await self.log.due(time.time()):
            for attend in self.on_due:
                attend(table_id)


async def _repeat(chore: Chore) -> None:
    while True:
        try:
            await chore.run()
        except Unavailable:
            pass  # Its cause is in the log already.
        except Exception:
            logger.exception("A background task failed, and will run again.")
        await asyncio.sleep(chore.seconds)
