"""Bringing a guest's games and other work to the account that they sign in to."""

import contextlib

from sqlalchemy import ColumnElement, Connection, delete, func, select

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.players.personal_data import Belongings
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import players as stored
from paperpitch.server.store.lobby import seeks
from paperpitch.server.store.player_games import sittings
from paperpitch.server.tables.refusal import Refused


class Bringing:
    def __init__(self, core: Core, play: Play, belongings: list[Belongings]) -> None:
        self._database = core.database
        self._rooms = core.rooms
        self._play = play
        self._belongings = belongings

    async def on_offer(self, guest: str, account: str = "") -> list[Message]:
        """A line for each kind of thing that the guest could bring."""

        def read(connection: Connection) -> list[Message]:
            games = select(func.count()).where(*_movable(guest, account))
            count = connection.scalar(games)
            own = [Message("Games: {count}", count=count)] if count else []
            return own + [
                line for kept in self._belongings for line in kept.summary(connection, guest)
            ]

        return await self._database.inspect(read)

    async def bring(self, guest: str, account: str) -> bool:
        """Gives whether the guest has nothing left. If it fails halfway, it can be run again."""

        def move(connection: Connection) -> None:
            connection.execute(delete(seeks).where(seeks.c.player == guest))
            for kept in self._belongings:
                kept.move(connection, guest, account)

        await self._database.transact(move)
        # Clocks run meanwhile, so the running games go first.
        games = select(sittings.c.table_id, sittings.c.shelf).where(*_movable(guest, account))
        for row in await self._database.read(games.order_by(sittings.c.shelf != "running")):
            # An event moves its running games itself, if it has moved the entry.
            if row.shelf != "running" or not (await self._rooms.table(row.table_id)).terms.event:
                with contextlib.suppress(Refused):
                    await self._play.hand_over(row.table_id, guest, account)
        if await self.on_offer(guest):
            return False
        await self._database.transact(
            lambda connection: stored.change(connection, guest, name=None)
        )
        return True


def _movable(guest: str, account: str) -> tuple[ColumnElement[bool], ...]:
    """A game against the account itself is among its games already."""
    return sittings.c.player == guest, sittings.c.opponent.is_distinct_from(account)
