"""Long loops on the event loop, cut into slices so that other tables are served between them."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.002
_PAUSE_SECONDS = 0.001
"""Merely yielding is not enough: a move takes several turns of the loop, and the thread that
commits it needs the interpreter lock."""


async def in_slices(items: Iterable[T]) -> AsyncIterator[T]:
    """The time that the caller spends on each item counts towards the slice."""
    until = time.perf_counter() + _SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > until:
            await asyncio.sleep(_PAUSE_SECONDS)
            until = time.perf_counter() + _SLICE_SECONDS
