"""Workers on a Dask cluster. Its scheduler runs a lost worker's jobs again on another."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from distributed import Client, KilledWorker

from paperpitch.pool import WorkersFailed

T = TypeVar("T")

_AHEAD = 2048
"""Jobs handed to the scheduler at a time: enough for several hundred workers."""
_CONNECT_SECONDS = 10


@contextmanager
def cluster_pool(address: str) -> Iterator["ClusterPool"]:
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise WorkersFailed(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield ClusterPool(client)


class ClusterPool(Executor):
    def __init__(self, client: Any) -> None:
        self._client = client

    def has_workers(self) -> bool:
        return bool(self._client.nthreads())

    def map(self, fn: Callable[..., T], *iterables: Iterable[Any], **_: Any) -> Iterator[T]:
        """Each job has one future, which is read once, however often the job has to be run."""
        numbered = enumerate(zip(*iterables, strict=False))
        running: deque[Any] = deque()
        try:
            while True:
                for number, job in islice(numbered, _AHEAD - len(running)):
                    # Results are taken in order, so the earliest job is the most urgent.
                    running.append(self._client.submit(fn, *job, pure=False, priority=-number))
                if not running:
                    return
                yield running.popleft().result()
        except KilledWorker:
            raise WorkersFailed("one job killed several workers; is memory short?") from None
        except Exception as error:
            # A worker's own exception comes through as it is, so this can be of any kind.
            raise WorkersFailed(f"the cluster failed: {type(error).__name__}: {error}") from None
