"""Checking a password, and locking an account that has had too many wrong guesses."""

import asyncio
import time
from weakref import WeakValueDictionary

from paperpitch.server.services.players import passwords
from paperpitch.server.services.runtime.limits import LIMITS
from paperpitch.server.services.runtime.rate_limiter import LimitMet, RateLimiter
from paperpitch.server.store import Connection, Row
from paperpitch.server.store import players as stored
from paperpitch.server.store.access import Database


class Guesses:
    def __init__(self, database: Database, limiter: RateLimiter) -> None:
        self._database = database
        self._most = limiter.most("guesses")
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def is_right(self, account: Row, password: str) -> bool:
        """An account's guesses take turns, or a burst would be checked before any was counted."""
        async with self._locks.setdefault(account.id, asyncio.Lock()):
            row = await self._database.read(stored.with_id, account.id) or account
            if _lately_wrong(row, time.time()) >= self._most:
                raise LimitMet("guesses", self._most)
            if await passwords.matches(account.password, password):
                return True
            await self._database.transact(_count, account.id)
            return False


def _lately_wrong(row: Row, now: float) -> int:
    is_recent = row.wrong_guesses and now < row.guessed_since + LIMITS["guesses"].seconds
    return int(row.wrong_guesses) if is_recent else 0


def _count(connection: Connection, player: str) -> None:
    now = time.time()
    row = stored.locked(connection, player, now)
    wrong = _lately_wrong(row, now)
    since = row.guessed_since if wrong else now
    stored.change(connection, player, wrong_guesses=wrong + 1, guessed_since=since)
