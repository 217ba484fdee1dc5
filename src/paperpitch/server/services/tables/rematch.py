"""One who leaves a table takes their offer of a rematch along.

Accepted, it would start their clock, with a rating or a stake on it, in a game unknown to them.
"""

from functools import partial

from paperpitch.server.services.core import Core
from paperpitch.server.services.runtime.batches import Batches
from paperpitch.server.services.tables.cache import Decision
from paperpitch.server.tables.events import Declined
from paperpitch.server.tables.table import Table


class Leavers:
    def __init__(self, core: Core) -> None:
        self._rooms = core.rooms
        self._gone: Batches[tuple[str, str]] = Batches(self._withdraw_offers)
        core.audience.on_leaving.append(self._note)
        core.closing.append(self._gone.close)

    def _note(self, table: Table, player: str) -> None:
        # An offer that is still being stored does not show in this table yet.
        if table.outcome and not table.rematch:
            self._gone.add(f"{table.id} {player}", (table.id, player))

    async def _withdraw_offers(self, gone: dict[str, tuple[str, str]]) -> None:
        for table_id, player in gone.values():
            await self._rooms.command(table_id, partial(_withdrawal, player))


async def _withdrawal(player: str, table: Table) -> Decision:
    seat = table.offers.get("rematch")
    if seat is None or table.seats[seat] != player:
        return Decision(None)
    return Decision(Declined(seat, "rematch"))
