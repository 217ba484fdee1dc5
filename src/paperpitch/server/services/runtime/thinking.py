"""The queue of the computers' turns, which shares level 5's time out when it is long."""

import asyncio
import secrets
import time

from paperpitch.bots.contract import DEFAULT_SECONDS, Level
from paperpitch.rules.contract import State
from paperpitch.server.services.runtime import jobs
from paperpitch.server.services.runtime.pool import AsyncPool

_PATIENCE_SECONDS = 1.7
"""Every turn in the queue should be played within this time of joining it."""
_LEAST_SECONDS = 0.02
_TOLD_SECONDS = 10
"""For so long after a turn was hurried, the tables say so."""


class Thinking:
    def __init__(self, pool: AsyncPool, workers: int) -> None:
        self._pool, self._workers = pool, workers
        self._free = asyncio.Semaphore(workers)
        self._deadlines: list[float] = []
        """Of the turns that have no worker yet, in their order."""
        self._hurried_until = 0.0

    @property
    def hurried(self) -> bool:
        return time.monotonic() < self._hurried_until

    @property
    def busy(self) -> bool:
        """Somebody is waiting for a worker, or has lately had a hurried turn."""
        return bool(self._deadlines) or self.hurried

    async def choose(self, state: State, seat: int, level: Level) -> str:
        """The lower levels keep their budgets, which are in nodes."""
        self._deadlines.append(deadline := time.monotonic() + _PATIENCE_SECONDS)
        try:
            await self._free.acquire()
            seconds = share_of_time(self._deadlines, self._workers, time.monotonic())
        finally:
            self._deadlines.remove(deadline)
        try:
            if level == 5 and seconds < DEFAULT_SECONDS:
                self._hurried_until = time.monotonic() + _TOLD_SECONDS
            given = seconds if level == 5 else None
            return await self._pool.run(
                jobs.choose, state, seat, level, secrets.randbits(64), given
            )
        finally:
            self._free.release()


def share_of_time(deadlines: list[float], workers: int, now: float) -> float:
    """The most that each turn can have, if every one is to be done by its deadline."""
    shares = ((due - now) / (place // workers + 1) for place, due in enumerate(deadlines))
    return max(_LEAST_SECONDS, min(DEFAULT_SECONDS, *shares))
