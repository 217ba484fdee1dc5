"""A pool of worker processes, in which one that dies or hangs takes no other job with it."""

import asyncio
import contextlib
import logging
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from paperpitch.i18n.message import Message
from paperpitch.server.services.runtime import jobs
from paperpitch.server.store.access import Unavailable

logger = logging.getLogger(__name__)

T = TypeVar("T")

_SPAWN = multiprocessing.get_context("spawn")


class _Worker:
    def __init__(self, yielding: bool) -> None:
        self._their_end, self._lifeline = _SPAWN.Pipe(duplex=False)
        self.executor = ProcessPoolExecutor(
            1, _SPAWN, jobs.serve_until_cut, (self._their_end, yielding)
        )
        self.pid = self.executor.submit(os.getpid)

    def stop(self) -> None:
        # Compiled code that is running holds the interpreter, and would not notice the lifeline.
        if self.pid.done() and not self.pid.cancelled() and not self.pid.exception():
            for child in multiprocessing.active_children():
                if child.pid == self.pid.result():
                    child.kill()
        self.executor.shutdown(wait=False, cancel_futures=True)
        self._lifeline.close()


class Pool:
    """At most `size` processes, started as they are needed. `yielding` lowers their priority."""

    def __init__(self, size: int, seconds: float = 300, yielding: bool = False) -> None:
        self._seconds = seconds
        self._yielding = yielding
        self._places = asyncio.Semaphore(size)
        self._idle: list[_Worker] = []
        self._running: set[asyncio.Task[object]] = set()
        self.waiting = 0
        """The jobs that have no worker yet."""

    async def run(self, job: Callable[..., T], *arguments: object, seconds: float = 0) -> T:
        """A job has no effects, so one that lost its worker is simply run again.

        One that runs for longer than `seconds`, or the pool's own limit, is killed.
        """
        self.waiting += 1
        try:
            await self._places.acquire()
        finally:
            self.waiting -= 1
        # If the caller gives up, the job runs to its end, which is cheaper than a new worker.
        task = asyncio.create_task(self._attempts(job, arguments, seconds or self._seconds))
        self._running.add(task)
        task.add_done_callback(self._vacate)
        return await asyncio.shield(task)

    def close(self) -> None:
        for task in self._running:
            task.cancel()
        while self._idle:
            self._idle.pop().stop()

    def _vacate(self, task: asyncio.Task[object]) -> None:
        self._running.remove(task)
        self._places.release()
        if not task.cancelled():
            task.exception()  # If its caller has given up, asyncio would log it as overlooked.

    async def _attempts(
        self, job: Callable[..., T], arguments: tuple[object, ...], seconds: float
    ) -> T:
        with contextlib.suppress(TimeoutError):
            for _ in range(2):
                worker = self._idle.pop() if self._idle else _Worker(self._yielding)
                try:
                    return await self._attempt(worker, job, arguments, seconds)
                except BrokenProcessPool:
                    logger.warning("A worker process died; starting another.")
        raise Unavailable(Message("the server could not work that out; try again in a moment"))

    async def _attempt(
        self, worker: _Worker, job: Callable[..., T], arguments: tuple[object, ...], seconds: float
    ) -> T:
        sound = False
        try:
            future = asyncio.wrap_future(worker.executor.submit(job, *arguments))
            try:
                await asyncio.wait([future], timeout=seconds)
            finally:
                hung = future.cancel()
            if hung:
                logger.error("%s ran for %g s, so its worker is stopped.", job.__name__, seconds)
                raise TimeoutError
            sound = not isinstance(future.exception(), BrokenProcessPool)
            return future.result()
        finally:
            if sound:
                self._idle.append(worker)
            else:
                worker.stop()
