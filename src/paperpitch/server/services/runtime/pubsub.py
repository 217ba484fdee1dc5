"""Messages, presence and counters that the server's processes share.

Any of it may be lost, so nothing that must last depends on it.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

Listener = Callable[[bytes], None]
Missed = Callable[[], None]


class PubSub:
    """The implementation for a single process. `RedisPubSub` extends it to several."""

    shared = False
    """Whether there are other processes to tell."""
    broken = False
    """Whether they cannot be heard just now."""

    def __init__(self) -> None:
        self._listeners: dict[str, dict[Listener, Missed | None]] = {}
        self._counts: dict[str, tuple[float, int]] = {}

    async def run(self) -> None:
        """Keeps the connection to the other processes, until it is cancelled."""

    def publish(self, channel: str, message: bytes) -> None:
        """Tells the channel's listeners in every process, this one included. It never waits."""
        self._deliver(channel, message)
        self.tell_others(channel, message)

    def tell_others(self, channel: str, message: bytes) -> None:
        """Tells the channel's listeners in the other processes."""

    @contextmanager
    def listening(
        self, channel: str, listener: Listener, missed: Missed | None = None
    ) -> Iterator[None]:
        """`missed` is called after any time in which other processes could not be heard."""
        self._listeners.setdefault(channel, {})[listener] = missed
        self._listeners_changed(channel)
        try:
            yield
        finally:
            del self._listeners[channel][listener]
            if not self._listeners[channel]:
                del self._listeners[channel]
                self._listeners_changed(channel)

    def set_presence(self, key: str, value: bytes | None) -> None:
        """Sets this process's value under a key, for as long as it lives. None removes it."""

    async def presence(self, keys: Sequence[str]) -> list[list[bytes]] | None:
        """The other processes' values under each key, or None if they cannot be read."""
        return [[] for _ in keys]

    async def count(self, key: str, seconds: float) -> int:
        """Counts one more, over every process, and gives the total. It lapses after `seconds`."""
        now = time.monotonic()
        until, count = self._counts.get(key, (0.0, 0))
        self._counts[key] = (until, count + 1) if until > now else (now + seconds, 1)
        return self._counts[key][1]

    def forget_lapsed(self) -> None:
        now = time.monotonic()
        self._counts = {key: kept for key, kept in self._counts.items() if kept[0] > now}

    def _deliver(self, channel: str, message: bytes) -> None:
        for listener in list(self._listeners.get(channel, ())):
            listener(message)

    def _listeners_changed(self, channel: str) -> None:
        """The channel may have gained its first listener, or lost its last."""
