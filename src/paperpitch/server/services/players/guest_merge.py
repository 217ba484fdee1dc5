"""Bringing a guest's games and other work to the account that they sign in to."""

import contextlib
from collections.abc import Sequence

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.players.personal_data import PersonalData
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import Connection, challenges, player_games, seeks
from paperpitch.server.store import players as stored
from paperpitch.server.tables.refusal import Refused


class GuestMerge:
    def __init__(self, core: Core, play: Play, personal_data: Sequence[PersonalData]) -> None:
        self._database = core.database
        self._cache = core.cache
        self._play = play
        self._personal_data = personal_data

    async def on_offer(self, guest: str, account: str = "") -> list[Message]:
        """A line for each kind of thing that the guest could bring."""

        def read(connection: Connection) -> list[Message]:
            count = len(player_games.movable(connection, guest, account))
            own = [Message("Games: {count}", count=count)] if count else []
            return own + [
                line for kept in self._personal_data for line in kept.summary(connection, guest)
            ]

        return await self._database.read(read)

    async def bring(self, guest: str, account: str) -> bool:
        """Gives whether the guest has nothing left. If it fails halfway, it can be run again."""

        def move(connection: Connection) -> None:
            seeks.erase(connection, guest)
            for kept in self._personal_data:
                kept.move(connection, guest, account)

        await self._database.transact(move)
        for challenge in await self._database.read(challenges.received, [guest]):
            with contextlib.suppress(Refused):
                await self._play.hand_over(challenge.table_id, guest, account)
        # Clocks run meanwhile, so the running games go first.
        for row in await self._database.read(player_games.movable, guest, account):
            # A tournament moves its running games itself, if it has moved the entry.
            if row.shelf != "running" or not (await self._cache.table(row.table_id)).terms.event:
                with contextlib.suppress(Refused):
                    await self._play.hand_over(row.table_id, guest, account)
        if await self.on_offer(guest):
            return False
        await self._database.transact(
            lambda connection: stored.change(connection, guest, name=None)
        )
        return True
