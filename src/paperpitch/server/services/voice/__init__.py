"""Calls between a table's two players. The server only passes things on, and keeps nothing."""

import asyncio
import hashlib
import time
from collections import deque
from collections.abc import AsyncGenerator
from typing import Any, NamedTuple

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import roster
from paperpitch.server.services.runtime.pubsub import PubSub
from paperpitch.server.services.runtime.rate_limiter import RateLimiter
from paperpitch.server.services.voice.ice import ice_servers
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.refusal import Refused

# About a second. Speech that is later than that is better lost.
_PACKETS_KEPT = 25


class Relay(NamedTuple):
    """One player's end of a call that goes through the server.

    Its channels name both players, so one whose seat has moved on neither hears nor is heard.
    """

    pubsub: PubSub
    table_id: str
    player: str
    other: str

    def say(self, packet: bytes) -> None:
        self.pubsub.publish(f"voice:{self.table_id}:{self.player}:{self.other}", packet)

    async def heard(self) -> AsyncGenerator[bytes, None]:
        packets: deque[bytes] = deque(maxlen=_PACKETS_KEPT)
        woken = asyncio.Event()

        def hear(packet: bytes) -> None:
            packets.append(packet)
            woken.set()

        with self.pubsub.listening(f"voice:{self.table_id}:{self.other}:{self.player}", hear):
            while await woken.wait():
                woken.clear()
                while packets:
                    yield packets.popleft()


class Voice:
    def __init__(self, core: Core, limiter: RateLimiter) -> None:
        self._core = core
        self._limiter = limiter

    async def ticket(self, table_id: str, player: str) -> dict[str, Any]:
        """`issued` tells a player's latest window from their others, on any device."""
        await self._players(table_id, player)
        await self._limiter.spend("signals", player)
        now = time.time()
        # coturn logs its users' names, and a table's id is its invitation.
        user = hashlib.sha256(f"{table_id}:{player}".encode()).hexdigest()[:16]
        return {"issued": int(now * 1000), "servers": ice_servers(self._core.settings, user, now)}

    async def signal(self, table_id: str, player: str, signal: dict[str, Any]) -> None:
        """Tells both players' windows, and no spectator's."""
        players = await self._players(table_id, player)
        await self._limiter.spend("signals", player)
        frame = {**signal, "type": "voice", "seat": players.index(player)}
        self._core.broadcaster.tell(table_id, frame, players)

    async def relay(self, table_id: str, player: str) -> Relay:
        players = await self._players(table_id, player)
        return Relay(self._core.pubsub, table_id, player, players[1 - players.index(player)])

    async def _players(self, table_id: str, caller: str) -> list[str]:
        self._core.settings.require("voice")
        table = await self._core.cache.table(table_id)
        if caller not in (table.host, *table.seats):
            raise Refused("not-seated", Message("you have no seat at this table"))
        people = await roster.shown(self._core.database, set(table.seats) - COMPUTERS.keys())
        can_talk = [p.kind in ("guest", "account") and not p.banned for p in people.values()]
        if caller not in table.seats or sum(can_talk) < 2:
            raise Refused("nobody-to-call", Message("there is nobody to call at this table"))
        return list(table.seats)
