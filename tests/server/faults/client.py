"""A player who does what the page does: resume from the last event, and resend until answered."""

import asyncio
import contextlib
import json
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

import paperpitch
from paperpitch.server.web.caller import COOKIE

_RETRY_SECONDS = 0.2
_SILENT_SECONDS = 11
_UNHURRIED_SECONDS = 0.3


class Acknowledged(NamedTuple):
    seq: int
    seat: int
    move: str


class Client:
    def __init__(self, guest, table, servers, rng, hurry):
        self._cookie = {"Cookie": f"{COOKIE}={guest.cookies[COOKIE]}"}
        self._servers = servers
        self._rng = rng
        self._hurry = hurry
        self._socket = None
        self._state = None
        self._pending = None
        self.table = table
        self.view = None
        self.seq = 0
        self.acknowledged = []
        self.revealed = []
        self.resent = 0

    async def play(self):
        while not self._is_done():
            port = self._rng.choice(self._servers).port
            address = f"ws://127.0.0.1:{port}/api/tables/{self.table}/socket?after={self.seq}"
            with contextlib.suppress(OSError, WebSocketException):
                settings = {"additional_headers": self._cookie, "proxy": None, "close_timeout": 1}
                async with connect(address, **settings) as self._socket:
                    await self._converse()
            await asyncio.sleep(_RETRY_SECONDS)

    def drop(self):
        if self._socket:
            self._socket.transport.abort()

    def _is_done(self):
        return self.view and self.view["outcome"] and not self._pending

    async def _converse(self):
        await self._resend()
        level = False
        while not self._is_done():
            async with asyncio.timeout(_SILENT_SECONDS):
                frame = json.loads(await self._socket.recv())
            if frame["type"] == "event":
                self._see(frame)
            elif frame["type"] == "heartbeat":
                level = True
            elif frame["type"] == "ack":
                assert frame["number"] == self._pending["number"], frame
                move, self._pending = self._pending["move"], None
                self.acknowledged.append(Acknowledged(frame["seq"], frame["seat"], move))
            elif frame["type"] == "refused":
                assert frame["error"] == "unavailable", frame
                await asyncio.sleep(_RETRY_SECONDS)
                await self._resend()
            if level and not self._pending and self._is_to_move():
                await self._move()

    def _see(self, event):
        assert event["seq"] == self.seq + 1, f"event {event['seq']} came after {self.seq}"
        self.seq, self.view = event["seq"], event["table"]
        self._state = self._state or paperpitch.new(self.view["game"], **self.view["options"])
        for move in event["moves"]:
            self._state = self._state.play(move["text"], move["seat"])
            self.revealed.append((move["seat"], move["text"]))

    def _is_to_move(self):
        view = self.view
        return view["seat"] in view["to_move"] and view["next_number"] == len(self.acknowledged)

    async def _move(self):
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._hurry.wait(), _UNHURRIED_SECONDS)
        # Random flicks would take hours to score.
        level = "greedy" if self.view["game"] == "paperball" else "random"
        bot = paperpitch.bot(self.view["game"], level, seed=self._rng.getrandbits(32))
        move = bot.choose(self._state, self.view["seat"])
        self._pending = {"type": "move", "move": move, "number": len(self.acknowledged)}
        await self._socket.send(json.dumps(self._pending))

    async def _resend(self):
        if self._pending:
            self.resent += 1
            await self._socket.send(json.dumps(self._pending))
