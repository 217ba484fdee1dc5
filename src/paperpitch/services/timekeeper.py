"""Ends the games that end by themselves: unjoined, abandoned, or out of time in a tournament."""

import asyncio
import logging

from sqlalchemy import update

from paperpitch.services.core import Core
from paperpitch.services.rooms import Decision
from paperpitch.services.uptime import Uptime
from paperpitch.store.schema import tables
from paperpitch.tables import timing
from paperpitch.tables.table import Table

logger = logging.getLogger(__name__)

_LOOK_AGAIN_SECONDS = 300


class Timekeeper:
    def __init__(self, core: Core, uptime: Uptime) -> None:
        self._core = core
        self._uptime = uptime
        self._busy: dict[str, asyncio.Task[None]] = {}
        core.on_due.append(self._notice)
        core.closing.append(self._close)

    async def settle(self, table_id: str, asker: str | None = None) -> Table:
        """Ends the game if its time has come. `asker` counts as present."""

        async def decide(table: Table) -> Decision:
            present = {asker, *await self._core.audience.present(table_id)}
            return Decision(timing.lapse(table, await self._uptime.moment(), present))

        return await self._core.rooms.command(table_id, decide)

    async def attend(self, table_id: str) -> None:
        """Downtime, or a player who is still there, puts off a table that was due."""
        if (await self._core.rooms.table(table_id)).computer_to_move is not None:
            return
        table = await self.settle(table_id)
        moment = await self._uptime.moment()
        seconds = timing.seconds_to_lapse(table, moment)
        if seconds is None or (seconds <= 0 and table.strict):
            return
        later = moment.now + (seconds if seconds > 0 else _LOOK_AGAIN_SECONDS)
        unchanged = update(tables).where(tables.c.id == table_id, tables.c.seq == table.seq)
        await self._core.database.transact(lambda db: db.execute(unchanged.values(due_at=later)))

    def _notice(self, table_id: str) -> None:
        if table_id not in self._busy:
            self._busy[table_id] = asyncio.create_task(self._attend_once(table_id))

    async def _attend_once(self, table_id: str) -> None:
        try:
            await self.attend(table_id)
        except Exception:
            logger.exception("A table that is due could not be attended to, and will be again.")
        finally:
            del self._busy[table_id]

    def _close(self) -> None:
        for task in self._busy.values():
            task.cancel()
