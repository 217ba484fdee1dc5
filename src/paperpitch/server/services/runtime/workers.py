"""Worker processes, which keep compiling, simulating and thinking out of the server's own."""

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import Callable
from typing import TypeVar

from paperpitch import registry
from paperpitch.rules.contract import Game
from paperpitch.server.services.runtime import jobs
from paperpitch.server.services.runtime.pool import AsyncPool
from paperpitch.server.services.runtime.thinking import Thinking
from paperpitch.server.store.access import Unavailable
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.table import Table

logger = logging.getLogger(__name__)

T = TypeVar("T")

# A worker that has loaded Numba holds some 150 MB.
_THINKERS = min(8, max(2, os.cpu_count() or 1))
_READY_THINKERS = 2
_SIMULATORS = 2
REVIEWERS = min(4, max(2, (os.cpu_count() or 1) // 2))
_IN_BACKGROUND = REVIEWERS + 1
"""One is left for the analysis board and for pictures."""

# A job that takes longer has hung. Each leaves room for a new worker to load its code under load.
_THINKING_SECONDS = 90
_SIMULATING_SECONDS = 90
_BACKGROUND_SECONDS = 300
_COMPILING_SECONDS = 1800

# A warm-up that takes longer than this was compiling, not loading from the cache.
_NOTABLE_SECONDS = 6


def needs_compiling(table: Table) -> bool:
    return not table.outcome and (table.game.simulated or _has_engine(table))


def _has_engine(table: Table) -> bool:
    return any(
        COMPUTERS.get(holder, "random") not in ("random", "greedy") for holder in table.seats
    )


class Workers:
    """Thinking has a pool to itself, so that no person's move waits behind a bot."""

    def __init__(self) -> None:
        self.thinkers = AsyncPool(_THINKERS, _THINKING_SECONDS)
        self.thinking = Thinking(self.thinkers, _THINKERS)
        self.background = AsyncPool(_IN_BACKGROUND, _BACKGROUND_SECONDS, low_priority=True)
        """For slow work that no game waits for, such as reviews and pictures."""
        self.anchors = AsyncPool(1, _BACKGROUND_SECONDS, low_priority=True)
        """For the computer's turns in the ladder, which must not hold up anybody's."""
        self._simulators = AsyncPool(_SIMULATORS, _SIMULATING_SECONDS)
        self.pools = {
            "thinkers": self.thinkers,
            "simulators": self._simulators,
            "background": self.background,
            "anchors": self.anchors,
        }
        self._warm_ups: dict[str, asyncio.Task[None]] = {}
        self._rules_warm_ups: dict[str, asyncio.Task[None]] = {}

    async def simulate(self, game: Game, job: Callable[..., T], *arguments: object) -> T:
        """Runs a job that calls the rules: in a worker if they are compiled, else at once."""
        if not game.simulated:
            return job(*arguments)
        await self.playable(game.name)
        return await self._simulators.run(job, *arguments)

    async def compute(self, game: str, job: Callable[..., T], *arguments: object) -> T:
        """Runs a short job that needs the game's compiled code."""
        await self.warmed(game)
        return await self._simulators.run(job, *arguments)

    def warmed(self, game: str) -> asyncio.Future[None]:
        """Compiles the game once, in a process of its own. Workers then load it from the cache."""
        if game not in self._warm_ups:
            self._warm_ups[game] = asyncio.create_task(self._warm_up(game))
        return asyncio.shield(self._warm_ups[game])

    def playable(self, game: str) -> asyncio.Future[None]:
        """Compiles only a simulated game's rules, which a person's move waits for."""
        if game not in self._rules_warm_ups:
            self._rules_warm_ups[game] = asyncio.create_task(self._warm_up_rules(game))
        return asyncio.shield(self._rules_warm_ups[game])

    def ready_for(self, table: Table) -> asyncio.Future[None]:
        return (self.warmed if _has_engine(table) else self.playable)(table.game.name)

    def is_compiling_for(self, table: Table) -> bool:
        tasks = self._warm_ups if _has_engine(table) else self._rules_warm_ups
        task = tasks.get(table.game.name)
        return needs_compiling(table) and not (task and task.done())

    async def warm_all(self) -> None:
        for game in registry.names():
            await self.warmed(game)
        # Loading a game's code takes a second, which the first players would otherwise wait for.
        for game in registry.names():
            loads = (self.thinkers.run(jobs.warm_up, game) for _ in range(_READY_THINKERS))
            await asyncio.gather(*loads, return_exceptions=True)
        for game in registry.having("people"):
            with contextlib.suppress(Unavailable):
                await self.background.run(jobs.warm_up_people, game, seconds=_COMPILING_SECONDS)

    def close(self) -> None:
        for task in [*self._warm_ups.values(), *self._rules_warm_ups.values()]:
            task.cancel()
        for pool in self.pools.values():
            pool.close()

    async def _warm_up_rules(self, game: str) -> None:
        # If this fails, so does the move that waits for it, which then tells why.
        with contextlib.suppress(Unavailable):
            await self._simulators.run(jobs.warm_up_rules, game, seconds=_COMPILING_SECONDS)

    async def _warm_up(self, game: str) -> None:
        rules = registry.rules(game)
        pool = AsyncPool(1, _COMPILING_SECONDS)
        started = time.monotonic()
        notice = asyncio.get_running_loop().call_later(
            _NOTABLE_SECONDS, logger.info, "Compiling %s, which is needed only once...", rules.title
        )
        try:
            if rules.simulated:
                await asyncio.gather(self.playable(game), pool.run(jobs.import_bots, game))
            await pool.run(jobs.warm_up, game)
        except Exception:
            logger.exception("%s could not be compiled ahead of its use.", rules.title)
        finally:
            notice.cancel()
            pool.close()
        if (seconds := time.monotonic() - started) > _NOTABLE_SECONDS:
            logger.info("%s is ready (%.0f s).", rules.title, seconds)
