"""Past events, read back from the database."""

from collections.abc import AsyncIterator

from paperpitch.server.services.runtime import jobs
from paperpitch.server.services.runtime.workers import Workers
from paperpitch.server.services.tables.cache import TableCache
from paperpitch.server.tables.events import Moved
from paperpitch.server.tables.view import Update

ANIMATED = 8
"""How many of the last events of a run get their animation. A client skips through the rest."""


class History:
    def __init__(self, cache: TableCache, workers: Workers) -> None:
        self._cache = cache
        self._workers = workers

    async def updates(self, table_id: str, after: int, until: int) -> AsyncIterator[Update]:
        """The events with `after < seq <= until`, just as they were when they happened."""
        if after >= until:
            return
        before = None
        async for event, table in self._cache.replayed(table_id):
            if event.seq > until:
                return
            if event.seq > after:
                animation = None
                animated = event.seq > until - ANIMATED
                if animated and before and isinstance(event.fact, Moved) and not table.sealed:
                    animation = await self._workers.simulate(
                        table.game, jobs.animation, before.state, table.steps[-1][-1].move
                    )
                yield Update(event.fact, table, animation, animated)
            before = table
