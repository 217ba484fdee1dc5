"""Giving up on a database that has stopped answering.

A database that is frozen, or whose disk is, keeps its connections open and reports no error.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from typing import Any, Generic, TypeVar

T = TypeVar("T")

URGENT_SECONDS = 5.0
ORDINARY_SECONDS = 30.0
_STALLED_SECONDS = 2.0
"""For any query, its time in the queue included, from a timeout until an urgent one succeeds."""
_CLOSING_SECONDS = 1.0
_TICK_SECONDS = 0.5
"""Time is counted in ticks, so that a pause of this process is not blamed on the database."""

_thread = threading.local()


class NoAnswer(Exception):
    """The query took too long. Its transaction is rolled back, unless the commit had been sent."""


def abandoned() -> bool:
    """In a database thread: whether the caller has been told that this query failed."""
    query = getattr(_thread, "query", None)
    return query is not None and query.abandoned


class _Query(Generic[T]):
    def __init__(self, threads: futures.Executor, work: Callable[[], T], urgent: bool) -> None:
        self.urgent = urgent
        self.abandoned = False
        self.waited = 0.0
        self.answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.timer: asyncio.TimerHandle | None = None
        self.job = threads.submit(self._run, work)

    def _run(self, work: Callable[[], T]) -> T:
        _thread.query = self
        try:
            return work()
        finally:
            _thread.query = None


class Watchdog:
    """Runs queries in threads, and fails those that take too long.

    An ordinary query may simply be slow. Urgent ones are always short, and the heartbeat makes one
    every few seconds, so a late one means a stall. Then every waiting query fails with it.
    """

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._queries: set[_Query[Any]] = set()
        self._stalled = False

    async def run(self, threads: futures.Executor, work: Callable[[], T], urgent: bool) -> T:
        query, loop = _Query(threads, work, urgent), asyncio.get_running_loop()
        self._queries.add(query)
        if self._enabled:
            self._watch(query)

        def done(_: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._finish, query)

        query.job.add_done_callback(done)
        try:
            return await query.answer
        except asyncio.CancelledError:
            query.job.cancel()
            raise

    def close(self) -> None:
        """Lets the running queries finish if they do so promptly, and makes the others stop."""
        running = [query.job for query in self._queries if not query.job.cancel()]
        futures.wait(running, _CLOSING_SECONDS)
        for query in self._queries:
            query.abandoned = True

    def _watch(self, query: _Query[Any]) -> None:
        query.timer = query.answer.get_loop().call_later(_TICK_SECONDS, self._tick, query)

    def _tick(self, query: _Query[Any]) -> None:
        if self._stalled or query.job.running():
            query.waited += _TICK_SECONDS
        allowed = URGENT_SECONDS if query.urgent else ORDINARY_SECONDS
        if query.job.done() or query.waited < (_STALLED_SECONDS if self._stalled else allowed):
            self._watch(query)
            return
        failing = list(self._queries) if query.urgent and not self._stalled else [query]
        self._stalled = True
        for other in failing:
            if not other.job.done():
                self._abandon(other)

    def _abandon(self, query: _Query[Any]) -> None:
        query.abandoned = True
        query.job.cancel()
        self._forget(query)
        if not query.answer.done():
            query.answer.set_exception(NoAnswer("it has stopped answering"))

    def _finish(self, query: _Query[Any]) -> None:
        self._forget(query)
        if query.job.cancelled():
            query.answer.cancel()
            return
        error = query.job.exception()
        if query.urgent and error is None:
            self._stalled = False
        if query.answer.done():
            return
        if error is None:
            query.answer.set_result(query.job.result())
        else:
            query.answer.set_exception(error)

    def _forget(self, query: _Query[Any]) -> None:
        self._queries.discard(query)
        if query.timer:
            query.timer.cancel()
