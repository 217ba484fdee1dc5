"""The computer's turns. The database says when one is due, so none is lost with a process."""

import asyncio
import contextlib
import secrets
import time

from paperpitch.server.services.runtime import jobs
from paperpitch.server.services.runtime.tasks import TableTasks
from paperpitch.server.services.runtime.workers import Workers, needs_compiling
from paperpitch.server.services.tables.cache import TableCache
from paperpitch.server.services.tables.play import Play
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.view import Update


class Computers:
    def __init__(self, cache: TableCache, play: Play, workers: Workers) -> None:
        self._cache = cache
        self._play = play
        self._workers = workers
        self.tasks = TableTasks(self._take_turn)

    def think_if_due(self, update: Update) -> None:
        if update.table.computer_to_move is not None:
            self.tasks.start(update.table.id)

    async def _take_turn(self, table_id: str) -> None:
        table = await self._cache.table(table_id)
        seat = table.computer_to_move
        if seat is None:
            return
        if needs_compiling(table):
            await self._workers.warmed(table.game.name)
        computer = table.seats[seat]
        seen = table.state.seen_by(seat)
        level = COMPUTERS[computer]
        if table.terms.rated:
            move = await self._workers.anchors.run(
                jobs.choose, seen, seat, level, secrets.randbits(64)
            )
        else:
            move = await self._workers.thinking.choose(seen, seat, level)
        await asyncio.sleep(table.clocks.watched_at - time.time())
        # Meanwhile the person may have resigned or taken back, or another process may have moved.
        with contextlib.suppress(Refused):
            await self._play.move(table.id, computer, seat, move, table.next_numbers[seat])
