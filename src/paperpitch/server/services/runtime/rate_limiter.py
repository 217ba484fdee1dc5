"""Holds callers to the limits."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Chore, Core
from paperpitch.server.services.runtime.limits import LIMITS, UNLIMITED
from paperpitch.server.tables.refusal import Refused

_PATROL_SECONDS = 1


class LimitMet(Refused):
    def __init__(self, name: str, most: int) -> None:
        limit = LIMITS[name]
        assert limit.cause
        if limit.seconds:
            message = Message(
                "{cause} (the limit is {most} in {seconds} s), so try again later",
                cause=limit.cause,
                most=most,
                seconds=limit.seconds,
            )
        else:
            message = Message("{cause} (the limit is {most})", cause=limit.cause, most=most)
        super().__init__("limit", message, 429)
        self.headers = {"Retry-After": str(limit.seconds)} if limit.seconds else {}


class Line:
    """One socket's traffic. Every move passes here, so a message costs no clock and no timer."""

    __slots__ = ("_most", "_second_ends", "drop", "left", "sending", "stalled")

    def __init__(self, most: int, drop: Callable[[], None]) -> None:
        self._most = most
        self.left = most
        """How many more messages may be read before a `rest`."""
        self._second_ends = time.monotonic() + 1
        self.drop = drop
        self.sending = 0
        """How many writes wait for the reader."""
        self.stalled = 0
        """Patrols that have found one waiting. A finished write sets it to 0."""

    async def rest(self) -> None:
        """A hasty sender is read more slowly, and so loses nothing."""
        await asyncio.sleep(self._second_ends - time.monotonic())
        self._second_ends = time.monotonic() + 1
        self.left = self._most


class Guards:
    def __init__(self, core: Core) -> None:
        self._news = core.news
        self._most = {name: limit.default for name, limit in LIMITS.items()}
        self._most |= core.settings.limits
        self._requests: Counter[str] = Counter()
        self._sockets: Counter[str] = Counter()
        self._lines: set[Line] = set()
        core.chores += [
            Chore(_PATROL_SECONDS, self.patrol),
            Chore(LIMITS["requests"].seconds, self._forget_requests),
        ]

    def most(self, name: str) -> int:
        return self._most[name]

    async def spend(self, name: str, spender: str) -> None:
        """Counts one use of a rate over all processes, and refuses it if it is one too many."""
        most = self._most[name]
        if most == UNLIMITED:
            return
        if await self._news.count(f"limit:{name}:{spender}", LIMITS[name].seconds) > most:
            raise LimitMet(name, most)

    def admit_request(self, address: str) -> None:
        """Each process counts its own, since asking the others would slow every request."""
        self._requests[address] += 1
        if self._requests[address] > self._most["requests"]:
            raise LimitMet("requests", self._most["requests"])

    def admit_socket(self, address: str) -> None:
        if self._sockets[address] >= self._most["sockets"]:
            raise LimitMet("sockets", self._most["sockets"])

    @contextmanager
    def line(self, address: str, drop: Callable[[], None]) -> Iterator[Line]:
        """Lasts as long as a socket. `drop` is called once if its reader stalls."""
        line = Line(self._most["messages"], drop)
        self._sockets[address] += 1
        self._lines.add(line)
        try:
            yield line
        finally:
            self._lines.discard(line)
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    async def patrol(self) -> None:
        for line in [line for line in self._lines if line.sending]:
            line.stalled += 1
            if line.stalled * _PATROL_SECONDS > self._most["stalled-seconds"]:
                self._lines.remove(line)
                line.drop()

    async def _forget_requests(self) -> None:
        self._requests.clear()
