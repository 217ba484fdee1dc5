"""Ends what ends by itself: an unjoined, abandoned or timed-out game, or an offer of a rematch."""

from paperpitch.server.services.core import Core
from paperpitch.server.services.runtime.tasks import TableTasks
from paperpitch.server.services.runtime.uptime import Uptime
from paperpitch.server.services.tables.cache import Decision
from paperpitch.server.tables import offers, timing
from paperpitch.server.tables.table import REMATCH_OFFER_SECONDS, Table

_LOOK_AGAIN_SECONDS = 300


class Timekeeper:
    def __init__(self, core: Core, uptime: Uptime) -> None:
        self._core = core
        self._uptime = uptime
        self.tasks = TableTasks(self.attend)

    async def settle(self, table_id: str, asker: str | None = None) -> Table:
        """Ends the game if its time has come. `asker` counts as present."""

        async def decide(table: Table) -> Decision:
            broadcaster, moment = self._core.broadcaster, await self._uptime.moment()
            # A hidden tab keeps a table open, but wins no game on time.
            there = (
                broadcaster.present if table.strict and not table.outcome else broadcaster.connected
            )
            players = {asker, *await there(table_id)}
            lapse = offers.lapse_rematch if table.outcome else timing.lapse
            return Decision(lapse(table, moment, players))

        return await self._core.cache.command(table_id, decide)

    async def attend(self, table_id: str) -> None:
        """Downtime, or a player who is still there, puts off a table that was due."""
        table = await self.settle(table_id)
        moment = await self._uptime.moment()
        seconds = timing.seconds_to_lapse(table, moment)
        if "rematch" in table.offers:
            seconds = REMATCH_OFFER_SECONDS
        if seconds is None or table.computer_to_move is not None:
            return
        later = moment.now + (seconds if seconds > 0 or table.strict else _LOOK_AGAIN_SECONDS)
        await self._core.log.postpone(table, later)
