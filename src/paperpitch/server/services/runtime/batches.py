"""Groups requests for work: whatever is added while one batch runs makes the next batch."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from paperpitch.server.store.access import Unavailable

V = TypeVar("V")


class Batches(Generic[V]):
    """A batch that fails is dropped, so use this only for work that is repeated later anyway."""

    def __init__(self, work: Callable[[dict[str, V]], Awaitable[None]]) -> None:
        self._work = work
        self._waiting: dict[str, V] = {}
        self._worker: asyncio.Task[None] | None = None

    def add(self, key: str, value: V) -> None:
        self._waiting[key] = value
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work_off())

    def close(self) -> None:
        if self._worker:
            self._worker.cancel()

    async def _work_off(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, {}
            with contextlib.suppress(Unavailable):
                await self._work(batch)
