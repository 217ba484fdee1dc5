"""Sharing self-play out among workers."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import TypeVar

import numpy as np

T = TypeVar("T")


def shared_out(
    executor: Executor | None,
    job: Callable[[int, int], T],
    total: int,
    piece: int,
    rng: np.random.Generator,
) -> Iterator[T]:
    """Run `job(count, seed)` over pieces of `total` that do not depend on the number of workers."""
    counts = [min(piece, total - start) for start in range(0, total, piece)]
    seeds = rng.integers(1 << 48, size=len(counts)).tolist()
    return executor.map(job, counts, seeds) if executor else map(job, counts, seeds)
