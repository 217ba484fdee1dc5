"""Names, accounts, ratings, chips and the lobby."""

import time
from collections.abc import Collection, Iterable, Sequence

from paperpitch.records import Record
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import chips, ratings, roster
from paperpitch.server.services.players.account_deletion import AccountDeletion
from paperpitch.server.services.players.accounts import Accounts
from paperpitch.server.services.players.bots import Bots
from paperpitch.server.services.players.challenges import Challenges
from paperpitch.server.services.players.glicko import Rating
from paperpitch.server.services.players.guest_merge import GuestMerge
from paperpitch.server.services.players.identities import Identities
from paperpitch.server.services.players.ladder import Ladder
from paperpitch.server.services.players.lobby import Lobby
from paperpitch.server.services.players.names import Name
from paperpitch.server.services.players.online_bots import OnlineBots
from paperpitch.server.services.players.pairing import Pairing
from paperpitch.server.services.players.personal_data import PersonalData
from paperpitch.server.services.players.profiles import Profiles
from paperpitch.server.services.players.ratings import Leader
from paperpitch.server.services.players.summons import Summons
from paperpitch.server.services.players.transfers import Transfers
from paperpitch.server.services.runtime.rate_limiter import RateLimiter
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import player_games
from paperpitch.server.store.players import Person
from paperpitch.server.tables.table import Table


class Players:
    def __init__(
        self, core: Core, play: Play, limiter: RateLimiter, personal_data: Sequence[PersonalData]
    ) -> None:
        """`personal_data` is what the other services keep about a player."""
        self._core = core
        self._settings = core.settings
        self._database = core.database
        self._broadcaster = core.broadcaster
        self.identities = Identities(core)
        self.accounts = Accounts(core, limiter)
        self.bots = Bots(core)
        self.profiles = Profiles(core)
        self.deletion = AccountDeletion(core, play, personal_data)
        self.guest_merge = GuestMerge(core, play, personal_data)
        self.lobby = Lobby(core)
        self.pairing = Pairing(core, play)
        self.online_bots = OnlineBots(core, play)
        self.ladder = Ladder(core, play, limiter)
        self.challenges = Challenges(core, play)
        self.transfers = Transfers(core, self.identities, self.guest_merge)
        self.summons = Summons(core)

    async def names(self, ids: Iterable[str]) -> dict[str, Person]:
        """Every id's person, as others see them. The unnamed, banned and deleted have no name."""
        return await roster.shown(self._database, ids)

    async def record(self, table: Table) -> Record:
        """The table's record, with its players' names."""
        return await roster.named_record(self._core, table)

    async def named(self, name: str) -> Person:
        """The account or bot of that name."""
        self._settings.require("accounts")
        return await roster.with_profile(self._database, name)

    async def rename(self, player: str, name: Name) -> None:
        await self._database.transact(roster.rename, player, name)
        for game in await self._database.read(player_games.running, player):
            self._broadcaster.tell(game.table_id, {"type": "renamed"})

    async def ratings(self, ids: Collection[str]) -> dict[tuple[str, str], Rating]:
        """By player and game."""
        if not self._settings.allows("accounts"):
            return {}
        return await ratings.current(self._database, ids, time.time())

    async def leaders(self, game: str, bots: bool) -> list[Leader]:
        self._settings.require("accounts")
        return await ratings.leaders(self._database, game, bots, time.time())

    async def top_up(self, player: str) -> None:
        self._settings.require("stakes")
        await self._database.transact(chips.top_up, player, time.time())
