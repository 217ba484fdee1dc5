"""Stopping tasks that may not hear their first cancellation."""

import asyncio
from collections.abc import Collection, Coroutine
from typing import Any

_SECONDS_BETWEEN_CANCELS = 0.5


async def cancel_and_wait(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Cancels the tasks again and again until they have ended.

    Before Python 3.12, `asyncio.wait_for` drops a cancellation that arrives just as its work ends,
    and libraries such as the Redis client use it.
    """
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=_SECONDS_BETWEEN_CANCELS)


async def run_together(*coroutines: Coroutine[Any, Any, None]) -> None:
    """Runs them until one ends, then stops the others and raises that one's exception, if any.

    A `TaskGroup` would cancel the others only once, and then wait for ever.
    """
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.add_done_callback(dismiss_exception)
        try:
            await cancel_and_wait(tasks)
        except asyncio.CancelledError:
            await cancel_and_wait(tasks)
            raise
    done.pop().result()


def dismiss_exception(task: asyncio.Task[None]) -> None:
    """A done callback for a task whose failure may go unread, which asyncio would log."""
    if not task.cancelled():
        task.exception()
