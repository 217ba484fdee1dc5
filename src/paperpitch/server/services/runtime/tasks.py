"""Background work: tasks that repeat, and tasks that attend to one table."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from paperpitch.server.store.access import Unavailable

logger = logging.getLogger(__name__)

_SECONDS_AFTER_FAILURE = 10


class PeriodicTask(NamedTuple):
    """Every process runs it again and again, with a pause of `seconds` between runs."""

    seconds: float
    run: Callable[[], Awaitable[None]]

    async def repeat(self) -> None:
        while True:
            try:
                await self.run()
            except Unavailable:
                pass  # Its cause is in the log already.
            except Exception:
                logger.exception("A background task failed, and will run again.")
            await asyncio.sleep(self.seconds)


class TableTasks:
    """Runs a job for a table, in at most one task for each table.

    A job that fails is dropped. Its table stays due, so a later sweep starts it again.
    """

    def __init__(self, job: Callable[[str], Awaitable[None]]) -> None:
        self._job = job
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._wanted: set[str] = set()

    def start(self, table_id: str) -> None:
        """If one is under way for the table, another follows it."""
        self._wanted.add(table_id)
        if table_id not in self._busy:
            self._busy[table_id] = asyncio.create_task(self._run(table_id))

    def close(self) -> None:
        for task in self._busy.values():
            task.cancel()

    async def _run(self, table_id: str) -> None:
        try:
            while table_id in self._wanted:
                self._wanted.remove(table_id)
                await self._job(table_id)
        except Unavailable:
            pass  # Its cause is logged where it arose.
        except Exception:
            logger.exception("A table could not be attended to, and will be tried again.")
            await asyncio.sleep(_SECONDS_AFTER_FAILURE)
        finally:
            self._wanted.discard(table_id)
            del self._busy[table_id]
