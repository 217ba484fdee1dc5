"""The services of one server process, wired together."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from sqlalchemy import Engine

from paperpitch.services.audience import Audience
from paperpitch.services.computers import Computers
from paperpitch.services.history import History
from paperpitch.services.play import Play
from paperpitch.services.rooms import Rooms
from paperpitch.services.workers import Workers
from paperpitch.store.log import EventLog

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 2
_HEARTBEAT_SECONDS = 4


class Arcade:
    def __init__(self, engine: Engine) -> None:
        self._log = EventLog(engine)
        self.workers = Workers()
        self.rooms = Rooms(self._log)
        self.play = Play(self.rooms, self.workers)
        self.history = History(self.rooms, self.workers)
        self.audience = Audience(self.rooms, self.history, self.workers)
        self._computers = Computers(self.rooms, self.play, self.workers)

    @contextlib.asynccontextmanager
    async def running(self, warm_up: bool) -> AsyncIterator[None]:
        chores = [
            _every(_SWEEP_SECONDS, self._sweep),
            _every(_HEARTBEAT_SECONDS, self.audience.beat),
        ]
        if warm_up:
            chores.append(self.workers.warm_all())
        tasks = [asyncio.create_task(chore) for chore in chores]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self._computers.close()
            self.workers.close()
            await self._log.close()

    async def _sweep(self) -> None:
        self.rooms.forget_idle()
        for table_id in await self._log.due(time.time()):
            self._computers.attend(table_id)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Exception:
            logger.exception("A background task failed, and will run again.")
        await asyncio.sleep(seconds)
