"""Runs analysis in the background pool, so that no live game waits for it."""

from collections.abc import Callable
from typing import TypeVar

from paperpitch.i18n.message import Message
from paperpitch.rules import game_named
from paperpitch.server.services.runtime.workers import Workers
from paperpitch.server.store.access import Unavailable

T = TypeVar("T")

_FEW_MOVES = 150
"""So many replay in a few milliseconds."""
_MOST_WAITING = 100


class AnalysisJobs:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    async def replay(self, game: str, moves: int, job: Callable[..., T], *arguments: object) -> T:
        """Runs a job that only plays so many moves: at once, if that is light."""
        if game_named(game).simulated:
            return await self.search(game, job, *arguments)
        return job(*arguments) if moves <= _FEW_MOVES else await self.run(job, *arguments)

    async def search(self, game: str, job: Callable[..., T], *arguments: object) -> T:
        """Runs a job that needs the game's compiled code."""
        await self._workers.warmed(game_named(game).name)
        return await self.run(job, *arguments)

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        if self._workers.background.waiting >= _MOST_WAITING:
            raise Unavailable(Message("the engine is busy; try again in a moment"))
        return await self._workers.background.run(job, *arguments)
