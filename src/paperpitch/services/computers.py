"""The computer's turns. The database says when one is due, so none is lost with a process."""

import asyncio
import contextlib
import logging
import secrets
import time

from paperpitch.services import jobs
from paperpitch.services.play import Play
from paperpitch.services.rooms import Rooms
from paperpitch.services.workers import Workers, needs_compiling
from paperpitch.tables.holders import COMPUTERS
from paperpitch.tables.refusal import Refused
from paperpitch.tables.table import Table
from paperpitch.tables.view import Update

logger = logging.getLogger(__name__)

_SECONDS_AFTER_FAILURE = 10


class Computers:
    def __init__(self, rooms: Rooms, play: Play, workers: Workers) -> None:
        self._rooms = rooms
        self._play = play
        self._workers = workers
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._wanted: set[str] = set()
        rooms.observers.append(self._notice)

    def attend(self, table_id: str) -> None:
        """Plays for the table's computer, if it is to move."""
        self._wanted.add(table_id)
        if table_id not in self._busy:
            self._busy[table_id] = asyncio.create_task(self._attend(table_id))

    def close(self) -> None:
        for task in self._busy.values():
            task.cancel()

    def _notice(self, update: Update) -> None:
        if update.table.computer_to_move is not None:
            self.attend(update.table.id)

    async def _attend(self, table_id: str) -> None:
        try:
            while table_id in self._wanted:
                self._wanted.remove(table_id)
                await self._take_turn(await self._rooms.table(table_id))
        except Exception:
            logger.exception("The computer could not move, and will try again.")
            await asyncio.sleep(_SECONDS_AFTER_FAILURE)
        finally:
            del self._busy[table_id]

    async def _take_turn(self, table: Table) -> None:
        seat = table.computer_to_move
        if seat is None:
            return
        if needs_compiling(table):
            await self._workers.warmed(table.game.name)
        computer = table.seats[seat]
        move = await self._workers.thinkers.run(
            jobs.choose, table.state.seen_by(seat), seat, COMPUTERS[computer], secrets.randbits(64)
        )
        await asyncio.sleep(table.watched_at - time.time())
        # Meanwhile the person may have resigned, or another process may have moved.
        with contextlib.suppress(Refused):
            await self._play.move(table.id, computer, seat, move, table.next_numbers[seat])
