"""Which player a token stands for, and for how long."""

import asyncio
import hashlib
import secrets
import time

from paperpitch.server.services.core import Core
from paperpitch.server.store import Connection
from paperpitch.server.store import players as stored
from paperpitch.server.store.players import Person

WATCH_SECONDS = 3
# A revocation is dated before it is committed, and by another machine's clock.
_OVERLAP_SECONDS = 30


def new_token() -> str:
    return secrets.token_urlsafe(32)


def key_of(token: str) -> str:
    """A guest's id, or a session's key. A copy of the database therefore opens no seat."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def revoked_since(connection: Connection, looked_at: float) -> list[Person]:
    return stored.revoked_since(connection, looked_at - _OVERLAP_SECONDS)


class Identities:
    def __init__(self, core: Core) -> None:
        self._database = core.database
        self._watched: dict[asyncio.Future[None], tuple[str, str]] = {}
        self._looked_at = time.time()

    async def holder(self, key: str) -> Person | None:
        """None for a spent token: its session has ended, or its guest has signed up or left."""
        person = await self._database.read(stored.with_key, key) or Person(key)
        return None if person.id == key and person.kind != "guest" else person

    def revoked(self, player: str, key: str) -> asyncio.Future[None]:
        """Completes when the key stops standing for the player. Cancel it to stop watching."""
        future = asyncio.get_running_loop().create_future()
        self._watched[future] = player, key
        future.add_done_callback(self._watched.pop)
        return future

    async def notice_revoked(self) -> None:
        now = time.time()
        if self._watched:
            lately = await self._database.read(revoked_since, self._looked_at)
            suspects = {person.id for person in lately}
            for future, (player, key) in list(self._watched.items()):
                if player in suspects and not await self._stands_for(key, player):
                    _complete(future)
        self._looked_at = now

    async def _stands_for(self, key: str, player: str) -> bool:
        holder = await self.holder(key)
        return holder is not None and holder.id == player and not holder.banned


def _complete(future: asyncio.Future[None]) -> None:
    if not future.done():
        future.set_result(None)
