"""Who is waiting for a game, and which games can be watched."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from paperpitch.server.services.core import Core
from paperpitch.server.services.players.pairing import SeekTerms
from paperpitch.server.store import listings, seeks
from paperpitch.server.tables.table import Table

_MOST_WAITING = 30
_MOST_LIVE = 12
FRESH_SECONDS = 2


class Listing(NamedTuple):
    table: Table
    attended: bool
    """One of its players has its page open."""
    picture: str
    """SVG, for a live game."""


class Seek(NamedTuple):
    player: str
    pool: SeekTerms


class Notices(NamedTuple):
    seeks: list[Seek]
    waiting: list[Listing]
    live: list[Listing]
    live_in_all: int


class Lobby:
    def __init__(self, core: Core) -> None:
        self._core = core
        # However many are in the lobby, each of its tables is read once in a while.
        self._seen: dict[tuple[str, str], Listing] = {}

    async def notices(self) -> Notices:
        self._core.settings.require("lobby")
        seeking, waiting, live, count = await self._core.database.read(
            lambda connection: (
                seeks.live(connection, time.time(), _MOST_WAITING),
                listings.latest(connection, "waiting", _MOST_WAITING),
                listings.latest(connection, "playing", _MOST_LIVE),
                listings.count(connection, "playing"),
            )
        )
        return Notices(
            [Seek(row.player, SeekTerms(row.game, row.clock, row.rated)) for row in seeking],
            await self._listings(waiting, "waiting"),
            await self._listings(live, "playing"),
            count,
        )

    async def _listings(self, table_ids: Sequence[str], status: str) -> list[Listing]:
        found = []
        for table_id in table_ids:
            listing = self._seen.get((table_id, status))
            if listing is None:
                table = await self._core.cache.table(table_id)
                present = await self._core.broadcaster.present(table_id)
                attended = not present.isdisjoint(table.seats or [table.host])
                listing = Listing(table, attended, table.state._repr_svg_() if table.seats else "")
                self._seen[table_id, status] = listing
            if listing.table.status == status:
                found.append(listing)
        return sorted(found, key=lambda listing: not listing.attended)

    async def forget(self) -> None:
        self._seen.clear()
