"""Worker processes on this machine."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from paperpitch.arena import process


@contextmanager
def local_pool(jobs: int) -> Iterator[Executor | None]:
    """An executor for `match.play`. One job needs none."""
    if jobs == 1:
        yield None
        return
    # Forking is unsafe beside the progress bar's thread, and Windows cannot.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, initializer=_leave_when_told)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_when_told() -> None:
    """Left to itself, a worker would answer Ctrl-C by starting its next game."""

    def leave(*_: object) -> None:
        process.kill_all()
        os._exit(1)

    signal.signal(signal.SIGINT, leave)
    signal.signal(signal.SIGTERM, leave)
