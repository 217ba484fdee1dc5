"""Checking a password, and locking an account that has had too many wrong guesses."""

import asyncio
import time
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import Connection, Row, select

from paperpitch.server.services.players import passwords
from paperpitch.server.services.runtime.limits import LIMITS
from paperpitch.server.services.runtime.rate_limiter import Guards, LimitMet
from paperpitch.server.store import players as stored
from paperpitch.server.store.access import Database
from paperpitch.server.store.players import players


class Guesses:
    def __init__(self, database: Database, guards: Guards) -> None:
        self._database = database
        self._most = guards.most("guesses")
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def is_right(self, account: Row[Any], password: str) -> bool:
        """An account's guesses take turns, or a burst would be checked before any was counted."""
        async with self._locks.setdefault(account.id, asyncio.Lock()):
            (row,) = await self._database.read(select(players).where(players.c.id == account.id))
            if _lately_wrong(row, time.time()) >= self._most:
                raise LimitMet("guesses", self._most)
            if await passwords.matches(account.password, password):
                return True
            await self._database.transact(lambda connection: _count(connection, account.id))
            return False


def _lately_wrong(row: Row[Any], now: float) -> int:
    is_recent = row.wrong_guesses and now < row.guessed_since + LIMITS["guesses"].seconds
    return int(row.wrong_guesses) if is_recent else 0


def _count(connection: Connection, player: str) -> None:
    now = time.time()
    row = stored.locked(connection, player, now)
    wrong = _lately_wrong(row, now)
    since = row.guessed_since if wrong else now
    stored.change(connection, player, wrong_guesses=wrong + 1, guessed_since=since)
