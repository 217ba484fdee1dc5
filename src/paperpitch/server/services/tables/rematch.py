"""A player who leaves a table takes back their offer of a rematch.

If it were accepted, it would put a rating or a stake on a game that they know nothing of.
"""

from functools import partial

from paperpitch.server.services.runtime.batches import Batches
from paperpitch.server.services.tables.cache import Decision, TableCache
from paperpitch.server.tables.events import Declined
from paperpitch.server.tables.table import Table


class RematchOffers:
    def __init__(self, cache: TableCache) -> None:
        self._cache = cache
        self._gone: Batches[tuple[str, str]] = Batches(self._withdraw_offers)

    def close(self) -> None:
        self._gone.close()

    def withdraw(self, table: Table, player: str) -> None:
        # An offer that is still being stored does not show in this table yet.
        if table.outcome and not table.rematch:
            self._gone.add(f"{table.id} {player}", (table.id, player))

    async def _withdraw_offers(self, gone: dict[str, tuple[str, str]]) -> None:
        for table_id, player in gone.values():
            await self._cache.command(table_id, partial(_withdrawal, player))


async def _withdrawal(player: str, table: Table) -> Decision:
    seat = table.offers.get("rematch")
    if seat is None or table.seats[seat] != player:
        return Decision(None)
    return Decision(Declined(seat, "rematch"))
