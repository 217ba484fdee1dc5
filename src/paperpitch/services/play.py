"""What a player can do at a table."""

import random
from collections.abc import Mapping
from typing import NamedTuple

from paperpitch.rules import game_named
from paperpitch.services import jobs
from paperpitch.services.core import Core
from paperpitch.services.rooms import Decision
from paperpitch.tables import ending, moving, seating
from paperpitch.tables.events import RematchBegun, RematchOffered
from paperpitch.tables.table import Table

_CHANCE = random.SystemRandom()


class Receipt(NamedTuple):
    seat: int
    number: int
    seq: int


class Play:
    def __init__(self, core: Core) -> None:
        self._rooms = core.rooms
        self._workers = core.workers

    async def open(
        self, player: str, game: str, options: Mapping[str, object], opponent: str
    ) -> Table:
        """`opponent` is "friend", "screen", or a computer's name."""
        other = {"friend": None, "screen": player}.get(opponent, opponent)
        opened = seating.open_table(game_named(game), options, player, other, _CHANCE)
        return await self._rooms.open(opened)

    async def sit(self, table_id: str, player: str) -> Table:
        async def decide(table: Table) -> Decision:
            return Decision(seating.sit(table, player, _CHANCE))

        return await self._rooms.command(table_id, decide)

    async def move(
        self, table_id: str, player: str | None, seat: int | None, move: str, number: int
    ) -> Receipt:
        async def decide(table: Table) -> Decision:
            mover = seating.acting_seat(table, player, seat)
            if moving.is_repeat(table, mover, move, number):
                return Decision(None)
            after, animation = await self._workers.simulate(
                table.game, jobs.play, table.state, mover, move
            )
            return Decision(moving.moved(mover, move, after), animation)

        table = await self._rooms.command(table_id, decide)
        played = moving.played_as(table, seating.acting_seat(table, player, seat), number)
        assert played is not None
        return Receipt(played.move.seat, number, played.seq)

    async def resign(self, table_id: str, player: str | None, seat: int | None) -> Table:
        async def decide(table: Table) -> Decision:
            return Decision(ending.resign(table, seating.acting_seat(table, player, seat)))

        return await self._rooms.command(table_id, decide)

    async def rematch(self, table_id: str, player: str | None, seat: int | None) -> Table:
        """Offers a rematch, or accepts the other side's offer."""

        async def decide(table: Table) -> Decision:
            asker = seating.acting_seat(table, player, seat)
            if table.rematch or table.rematch_offer == asker:
                return Decision(None)
            if not ending.rematch_agreed(table, asker):
                return Decision(RematchOffered(asker))
            # The new table is stored first: a crash in between leaves one that nobody knows of.
            again = await self._rooms.open(ending.rematch(table, _CHANCE))
            return Decision(RematchBegun(again.id))

        return await self._rooms.command(table_id, decide)
