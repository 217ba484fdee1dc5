"""Names, accounts, ratings, chips and the lobby."""

from collections.abc import Iterable

from paperpitch.services.core import Core
from paperpitch.services.guards import Guards
from paperpitch.services.play import Play
from paperpitch.services.players import roster
from paperpitch.services.players.belongings import Belongings
from paperpitch.services.players.identities import Identities
from paperpitch.services.players.names import Name
from paperpitch.store.players import Person


class Players:
    def __init__(self, core: Core, play: Play, guards: Guards) -> None:
        self._database = core.database
        self.belongings: list[Belongings] = []
        """Each is part of a player's export, and is erased with them."""
        self.identities = Identities(core)

    async def names(self, ids: Iterable[str]) -> dict[str, Person]:
        """Every id's person, as others see them. The unnamed, banned and deleted have no name."""
        return await roster.shown(self._database, ids)

    async def rename(self, player: str, name: Name) -> None:
        await self._database.transact(lambda connection: roster.rename(connection, player, name))
