"""The process pool, as the event loop uses it."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from paperpitch.i18n.message import Message
from paperpitch.pool import ProcessPool, WorkerSettings, WorkersFailed
from paperpitch.server.store.access import Unavailable

logger = logging.getLogger(__name__)

T = TypeVar("T")


class AsyncPool:
    def __init__(self, size: int, seconds: float = 300, low_priority: bool = False) -> None:
        self._size, self._seconds = size, seconds
        self._pool = ProcessPool(size, attempts=2, settings=WorkerSettings(low_priority))
        self._unfinished = 0

    @property
    def waiting(self) -> int:
        """The jobs that have no worker yet."""
        return max(0, self._unfinished - self._size)

    async def run(self, job: Callable[..., T], *arguments: object, seconds: float = 0) -> T:
        """A job that runs for longer than `seconds`, or than the pool's own limit, is killed.

        If the caller gives up, a running job is finished, which costs less than a new worker.
        """
        future = self._pool.submit_within(seconds or self._seconds, partial(job, *arguments))
        self._unfinished += 1
        try:
            return await asyncio.wrap_future(future)
        except WorkersFailed as failure:
            logger.error("A worker could not finish %s: %s", job.__name__, failure)
            cause = Message("the server could not work that out; try again in a moment")
            raise Unavailable(cause) from None
        finally:
            self._unfinished -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False)
