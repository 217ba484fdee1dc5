"""Work done for tables in the background, by one task a table at most."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from paperpitch.server.store.access import Unavailable

logger = logging.getLogger(__name__)

_SECONDS_AFTER_FAILURE = 10


class Errands:
    """One that fails is dropped: its table stays due, so a later sweep brings it back."""

    def __init__(self, errand: Callable[[str], Awaitable[None]]) -> None:
        self._errand = errand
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
                await self._errand(table_id)
        except Unavailable:
            pass  # Its cause is logged where it arose.
        except Exception:
            logger.exception("A table could not be attended to, and will be tried again.")
            await asyncio.sleep(_SECONDS_AFTER_FAILURE)
        finally:
            self._wanted.discard(table_id)
            del self._busy[table_id]
