"""The messages waiting to be sent on one socket."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

import orjson

from paperpitch.server.tables.view import Update

Frame = dict[str, Any]
Shortcut = Callable[[bytes], bool]
"""Sends a frame's JSON at once. False, having sent nothing, if the reader is not keeping up."""

# A slow reader holds no more than this; events that fall out are read back from the database.
_UPDATES_KEPT = 32
_OTHER_FRAMES_KEPT = 128


class Connection:
    def __init__(
        self, player: str | None, shortcut: Shortcut | None = None, away: bool = False
    ) -> None:
        self.player = player
        self.away = away
        """Its page is hidden or covered, so its player does not count as present."""
        self.sent = 0
        """The last `seq` that it has been given."""
        self.latest = 0
        """The last that the log is known to have."""
        self.updates: deque[Update] = deque(maxlen=_UPDATES_KEPT)
        self.other_frames: deque[Frame] = deque(maxlen=_OTHER_FRAMES_KEPT)
        self.heartbeat_due = True
        self.idle: asyncio.Future[None] | None = None
        """It is set while nothing is waiting to be sent."""
        self._shortcut = shortcut

    def wait_for_work(self) -> asyncio.Future[None]:
        self.idle = asyncio.get_running_loop().create_future()
        return self.idle

    def send_now(self, frame: bytes) -> bool:
        """Sends it at once, unless it would overtake something or have to wait."""
        return self.idle is not None and self._shortcut is not None and self._shortcut(frame)

    def queue_event(self, update: Update) -> None:
        self.updates.append(update)
        self.latest = max(self.latest, update.table.seq)
        self._wake()

    def queue_heartbeat(self) -> None:
        self.heartbeat_due = True
        self._wake()

    def tell(self, frame: Frame) -> None:
        if not self.send_now(orjson.dumps(frame)):
            self.other_frames.append(frame)
            self._wake()

    def _wake(self) -> None:
        if self.idle and not self.idle.done():
            self.idle.set_result(None)
        self.idle = None
