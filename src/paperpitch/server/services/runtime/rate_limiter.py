"""Counts what each caller uses, and refuses what is past a limit of `limits.py`."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from paperpitch.i18n.message import Message
from paperpitch.server.services.runtime.limits import LIMITS, UNLIMITED
from paperpitch.server.services.runtime.pubsub import PubSub
from paperpitch.server.services.settings import Settings
from paperpitch.server.tables.refusal import Refused

STALL_CHECK_SECONDS = 1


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
        super().__init__("limit", message)
        self.seconds = limit.seconds
        """How long to wait, or 0 if waiting does not help."""


class SocketBudget:
    """Counts one socket's messages. Every move passes here, so it reads no clock per message."""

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
        """How many checks in a row have found a write waiting. A finished write sets it to 0."""

    async def rest(self) -> None:
        """Waits for the next second. A sender who is too fast is read slowly, and loses nothing."""
        await asyncio.sleep(self._second_ends - time.monotonic())
        self._second_ends = time.monotonic() + 1
        self.left = self._most


class RateLimiter:
    def __init__(self, settings: Settings, pubsub: PubSub) -> None:
        self._pubsub = pubsub
        self._most = {name: limit.default for name, limit in LIMITS.items()}
        self._most |= settings.limits
        self._requests: Counter[str] = Counter()
        self._sockets: Counter[str] = Counter()
        self._budgets: set[SocketBudget] = set()

    def most(self, name: str) -> int:
        return self._most[name]

    async def spend(self, name: str, spender: str) -> None:
        """Counts one use of a rate over all processes, and refuses it if it is one too many."""
        most = self._most[name]
        if most == UNLIMITED:
            return
        if await self._pubsub.count(f"limit:{name}:{spender}", LIMITS[name].seconds) > most:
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
    def budget(self, address: str, drop: Callable[[], None]) -> Iterator[SocketBudget]:
        """Lasts as long as a socket. `drop` is called once if its reader stalls."""
        budget = SocketBudget(self._most["messages"], drop)
        self._sockets[address] += 1
        self._budgets.add(budget)
        try:
            yield budget
        finally:
            self._budgets.discard(budget)
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    async def drop_stalled(self) -> None:
        for budget in [budget for budget in self._budgets if budget.sending]:
            budget.stalled += 1
            if budget.stalled * STALL_CHECK_SECONDS > self._most["stalled-seconds"]:
                self._budgets.remove(budget)
                budget.drop()

    async def forget_requests(self) -> None:
        self._requests.clear()
