"""A pool of worker processes, in which one that dies or hangs takes no other job with it.

The standard library's pool breaks as a whole when one worker dies, and cannot kill a job. Pebble's
starts every worker at once, while each of ours holds 150 MB and most are never needed.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Forking is unsafe beside threads, and Windows cannot fork.
_SPAWN = multiprocessing.get_context("spawn")
_AHEAD = 16
"""The jobs that `map` queues for each worker, so that one slow job leaves no worker idle."""
_CLEAN_UP_SECONDS = 5


class WorkersFailed(Exception):
    """A job could not be finished. The jobs that were finished before it are good."""


class WorkerSettings(NamedTuple):
    low_priority: bool = False
    clean_up: Callable[[], None] | None = None
    """A worker calls it when it is stopped in the middle of a job."""


class ProcessPool(Executor):
    """It has at most `size` workers, which are started as they are needed.

    A job must be safe to run twice, since it gets `attempts` tries if its workers die. One that
    runs for longer than `seconds` is killed. The workers end with this process, however that ends.
    """

    def __init__(
        self,
        size: int,
        seconds: float | None = None,
        attempts: int = 3,
        settings: WorkerSettings | None = None,
    ) -> None:
        self._size, self._seconds, self._attempts = size, seconds, attempts
        self._settings = settings or WorkerSettings()
        self._threads = ThreadPoolExecutor(size, "pool")
        self._lock = threading.Lock()
        self._workers: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._closed = False

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self.submit_within(self._seconds, partial(fn, *args, **kwargs))

    def submit_within(self, seconds: float | None, job: Callable[[], T]) -> Future[T]:
        return self._threads.submit(self._run, job, seconds)

    def map(self, fn: Callable[..., T], *iterables: Iterable[Any], **_: Any) -> Iterator[T]:
        """Unlike the standard one, it reads its arguments only a little ahead of its results."""
        futures = (self.submit(fn, *arguments) for arguments in zip(*iterables, strict=False))
        queued = deque(islice(futures, _AHEAD * self._size))
        while queued:
            yield queued.popleft().result()
            queued.extend(islice(futures, 1))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Running jobs are stopped, since one can take any time to finish."""
        with self._lock:
            self._closed = True
            workers = list(self._workers)
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.dismiss()
        for worker in workers:
            worker.kill(_CLEAN_UP_SECONDS if self._settings.clean_up else 0)
        self._threads.shutdown(wait)

    def _run(self, job: Callable[[], T], seconds: float | None) -> T:
        for _ in range(self._attempts):
            worker = self._take_worker()
            try:
                succeeded, result = worker.run(job, seconds)
            except TimeoutError:
                self._discard(worker)
                raise WorkersFailed(f"a job ran for {seconds:g} s, and was killed") from None
            except (EOFError, OSError):
                self._discard(worker)
                if not self._closed:
                    logger.info("A worker process died, so another takes its job.")
                continue
            except Exception as error:
                succeeded, result = False, error  # The job or its result could not be pickled.
            self._idle.append(worker)
            if succeeded:
                return result  # type: ignore[no-any-return]
            raise result
        raise WorkersFailed(f"a worker died {self._attempts} times running; is memory short?")

    def _take_worker(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise WorkersFailed("the pool has been shut down")
            if self._idle:
                return self._idle.pop()
            worker = _Worker(self._settings)
            self._workers.add(worker)
            return worker

    def _discard(self, worker: "_Worker") -> None:
        with self._lock:
            worker.kill(0)
            self._workers.discard(worker)


class _Worker:
    def __init__(self, settings: WorkerSettings) -> None:
        self._jobs, their_jobs = _SPAWN.Pipe()
        their_lifeline, self._lifeline = _SPAWN.Pipe(duplex=False)
        arguments = (their_jobs, their_lifeline, settings)
        self._process = _SPAWN.Process(target=_work, args=arguments, daemon=True)
        self._process.start()
        their_jobs.close()
        their_lifeline.close()

    def run(self, job: Callable[[], object], seconds: float | None) -> tuple[bool, Any]:
        """Whether the job succeeded, and its result or its exception."""
        self._jobs.send(job)
        if not self._jobs.poll(seconds):
            raise TimeoutError
        answer: tuple[bool, Any] = self._jobs.recv()
        return answer

    def dismiss(self) -> None:
        self._lifeline.close()

    def kill(self, after: float) -> None:
        """Compiled code holds the interpreter while it runs, and would not notice a dismissal."""
        self._process.join(after)
        self._process.kill()
        self._process.join()


def _work(jobs: Connection, lifeline: Connection, settings: WorkerSettings) -> None:
    def leave(*_: object) -> None:
        if settings.clean_up:
            settings.clean_up()
        os._exit(0)

    def leave_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        leave()

    threading.Thread(target=leave_when_cut, daemon=True).start()
    # Ctrl-C reaches every process of the terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    if settings.clean_up:
        signal.signal(signal.SIGTERM, leave)
    if sys.platform != "win32":
        if settings.clean_up and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, leave)
        os.nice(10 if settings.low_priority else 0)
    with suppress(EOFError, OSError):
        while True:
            jobs.send(_outcome_of(jobs.recv()))
    leave()


def _outcome_of(job: Callable[[], object]) -> tuple[bool, object]:
    try:
        return True, job()
    except Exception as error:
        calls = "".join(traceback.format_tb(error.__traceback__))
        error.add_note(f"In a worker process:\n{calls}")
        return False, error
