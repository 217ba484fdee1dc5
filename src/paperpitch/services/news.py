"""What the server's processes tell each other. It may be lost, so it is never the truth."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Listener = Callable[[bytes], None]


class News:
    """For a server of one process."""

    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._counts: dict[str, tuple[float, int]] = {}

    def publish(self, channel: str, message: bytes) -> None:
        """Tells the channel's listeners in every process, this one included. It never waits."""
        for listener in list(self._listeners.get(channel, ())):
            listener(message)

    @contextmanager
    def listening(self, channel: str, listener: Listener) -> Iterator[None]:
        self._listeners.setdefault(channel, set()).add(listener)
        try:
            yield
        finally:
            self._listeners[channel].discard(listener)
            if not self._listeners[channel]:
                del self._listeners[channel]

    async def count(self, key: str, seconds: float) -> int:
        """Counts one more, over every process, and gives the total. It lapses after `seconds`."""
        now = time.monotonic()
        until, count = self._counts.get(key, (0.0, 0))
        self._counts[key] = (until, count + 1) if until > now else (now + seconds, 1)
        return self._counts[key][1]

    def forget_lapsed(self) -> None:
        now = time.monotonic()
        self._counts = {key: kept for key, kept in self._counts.items() if kept[0] > now}
