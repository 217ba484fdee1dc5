"""Plays scripted games of Paper Soccer over WebSockets, as cheaply as it can."""

import asyncio
import random
import time
from typing import NamedTuple

from picows import WSListener, WSMsgType, ws_connect

import paperpitch

STEPS = range(110, 131)
"""How long each game is. With much the same length, all tables stay busy to the end."""


class Step(NamedTuple):
    seat: int
    number: int
    digit: str


def scripts(count, seed):
    """Whole games of random steps, which avoid an ending until they are long enough."""
    rng = random.Random(seed)
    found = []
    while len(found) < count:
        state, script, numbers = paperpitch.new("bounce"), [], [0, 0]
        while state.to_move and len(script) < STEPS[-1]:
            (seat,) = state.to_move
            ways = [(digit, state.play(digit)) for digit in state.legal_moves()]
            fitting = [way for way in ways if bool(way[1].outcome) == (len(script) >= STEPS[0])]
            digit, state = rng.choice(fitting or ways)
            script.append(Step(seat, numbers[seat], digit))
            numbers[seat] += 1
        if state.outcome and len(script) in STEPS:
            found.append(script)
    return found


class Player(WSListener):
    """One socket. A server's own kind says what its frames mean."""

    def __init__(self, table):
        self.table = table
        self.ready = asyncio.Future()
        self.last_update = b""

    async def connect(self, url, headers=None):
        await ws_connect(lambda: self, url, extra_headers=headers, websocket_handshake_timeout=60)
        await self.ready
        return self

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == WSMsgType.TEXT:
            self.hear(frame.get_payload_as_bytes())

    def on_ws_disconnected(self, transport):
        self.table.fail("a socket was closed")

    def send(self, text):
        self.transport.send(WSMsgType.TEXT, text)

    def greet(self):
        if not self.ready.done():
            self.ready.set_result(None)


class Table:
    """A move is done when both players have it, and the mover any acknowledgement that is due."""

    def __init__(self, script):
        self.script = script
        self.players = []
        self.commands = []
        self.answers = 0
        """The frames that each move brings."""
        self.latencies = []
        self._awaited = 0
        self._done = None

    def play_through(self):
        """Sends each move as soon as the last is done."""
        self._done, self._until = asyncio.Future(), len(self.script)
        self._send(time.perf_counter())
        return self._done

    async def play_slowly(self, first_at, pause, moves):
        """Each move is timed from when it was due, so a stall cannot hide behind a late start."""
        for move in range(moves):
            due = first_at + move * pause
            await asyncio.sleep(due - time.perf_counter())
            self._done, self._until = asyncio.Future(), move + 1
            self._send(min(due, time.perf_counter()))
            await self._done

    def answered(self):
        self._awaited -= 1
        if self._awaited == 0:
            now = time.perf_counter()
            self.latencies.append(now - self._sent_at)
            if len(self.latencies) == self._until:
                self._done.set_result(None)
            else:
                self._send(now)

    def fail(self, cause):
        if self._done and not self._done.done():
            self._done.set_exception(RuntimeError(cause))

    async def leave(self):
        for player in self.players:
            player.transport.disconnect()
            await player.transport.wait_disconnected()

    def _send(self, now):
        index = len(self.latencies)
        self._awaited, self._sent_at = self.answers, now
        self.players[self.script[index].seat].send(self.commands[index])
