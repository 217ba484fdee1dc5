"""Sharing a batch's rows out among threads, which the kernels allow by releasing the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import pairwise

from paperpitch.bots import MOST_THREADS


def parts_of(size: int, threads: int) -> list[slice]:
    count = min(threads, size)
    return [slice(*ends) for ends in pairwise(size * part // count for part in range(count + 1))]


def in_threads(work: Callable[[slice], None], parts: Sequence[slice]) -> None:
    """The caller's own thread takes the first part."""
    others = [_pool().submit(work, part) for part in parts[1:]]
    try:
        work(parts[0])
    finally:
        if others:
            wait(others)
    for other in others:
        other.result()


@cache
def _pool() -> ThreadPoolExecutor:
    """It starts a thread only when none is idle."""
    return ThreadPoolExecutor(MOST_THREADS, "batch")


if hasattr(os, "register_at_fork"):
    # A forked process, such as a data loader's, has none of its parent's threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)
