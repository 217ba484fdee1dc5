"""Workers on this machine, as an `Executor` that outlives the death of one."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from paperpitch.arena import process

T = TypeVar("T")

_AHEAD = 16
"""Jobs handed out for each worker, so that one slow job leaves none idle."""
_MOST_LOSSES = 3
"""In a row, with no result between them. Then it is likely the job that kills its worker."""


class WorkersFailed(Exception):
    """The work cannot go on. What was finished before is good."""


@contextmanager
def local_pool(jobs: int) -> Iterator[Executor | None]:
    """An executor for `match.play`. One job needs none."""
    if jobs == 1:
        yield None
        return
    with _LocalPool(jobs) as pool:
        try:
            yield pool
        except BaseException:
            pool.dismiss_workers()
            raise


class _LocalPool(Executor):
    """One dead worker breaks a whole process pool. This starts another, and runs the lost jobs."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._their_end, self._lifeline = multiprocessing.Pipe(duplex=False)
        self._dismissed = False
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        # Forking is unsafe beside the progress bar's thread, and Windows cannot.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._jobs, context, _leave_when_told, (self._their_end,))

    def dismiss_workers(self) -> None:
        """They leave in mid-job, since a game can take any time to finish."""
        self._dismissed = True
        self._lifeline.close()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        try:
            return self._pool.submit(fn, *args, **kwargs)
        except BrokenExecutor as error:
            lost: Future[T] = Future()
            lost.set_exception(error)
            return lost

    def map(self, fn: Callable[..., T], *iterables: Iterable[Any], **_: Any) -> Iterator[T]:
        waiting = zip(*iterables, strict=False)
        running: deque[tuple[tuple[Any, ...], Future[T]]] = deque()
        losses = 0
        while True:
            room = _AHEAD * self._jobs - len(running)
            running.extend((job, self.submit(fn, *job)) for job in islice(waiting, room))
            if not running:
                return
            if not _is_lost(running[0][1]):
                losses = 0
                yield running.popleft()[1].result()
            elif (losses := losses + 1) == _MOST_LOSSES:
                raise WorkersFailed(f"a worker died {losses} times running; is memory short?")
            else:
                self._pool.shutdown()
                self._pool = self._new_pool()
                running = deque(
                    (job, self.submit(fn, *job) if _is_lost(future) else future)
                    for job, future in running
                )

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        # Python 3.11 prints a traceback if a cancelled job then loses its worker.
        self._pool.shutdown(wait, cancel_futures=cancel_futures and not self._dismissed)


def _is_lost(future: Future[Any]) -> bool:
    return isinstance(future.exception(), BrokenExecutor)


def _leave_when_told(lifeline: Connection) -> None:
    """Left to itself, a worker would answer Ctrl-C by starting its next game, and would wait for
    jobs for ever once its parent was killed."""

    def leave(*_: object) -> None:
        process.kill_all()
        os._exit(1)

    def leave_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        leave()

    threading.Thread(target=leave_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, leave)
    signal.signal(signal.SIGTERM, leave)
