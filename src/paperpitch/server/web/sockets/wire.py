"""An optional transport: uvicorn's WebSocket, with a short way in and out for small text frames.

With uvicorn's own protocol the server makes half as many moves a second, as
docs/benchmarks.md shows. The handshake, every other frame and every fault are still uvicorn's.
"""

import asyncio
import struct
from collections import deque
from collections.abc import Callable
from typing import Any, ClassVar

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import apply_mask  # type: ignore[attr-defined]

# RFC 6455, section 5.2.
_FINAL = 0x80
_CONTROL = 0x08
_FINAL_TEXT = 0x81
_MASKED = 0x80
_TWO_BYTES, _EIGHT_BYTES = 126, 127
_LENGTH_BYTES = {_TWO_BYTES: 2, _EIGHT_BYTES: 8}
_SHORT_HEADER = 6


class FrameBorders:
    """Follows a client's bytes just far enough to know when they stop between two messages."""

    def __init__(self) -> None:
        self.between = True
        self._header = b""
        self._unread = 0
        self._in_fragments = False

    def follow(self, data: bytes) -> None:
        data, at = self._header + data, self._unread
        while at + 2 <= len(data):
            length = data[at + 1] & ~_MASKED
            end = at + 2 + _LENGTH_BYTES.get(length, 0)
            if end > len(data):
                break
            if length in _LENGTH_BYTES:
                length = int.from_bytes(data[at + 2 : end])
            if not data[at] & _CONTROL:
                self._in_fragments = not data[at] & _FINAL
            at = end + 4 + length
        self._header, self._unread = data[at:], max(0, at - len(data))
        self.between = at == len(data) and not self._in_fragments


class _Inbox:
    """As much of `asyncio.Queue` as uvicorn uses, for one reader, who can be held up."""

    __slots__ = ("_arrival", "_loop", "held", "messages")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.messages: deque[Any] = deque()
        self.held = False
        self._loop = loop
        self._arrival: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self.messages

    def is_awaited(self) -> bool:
        """The reader has dealt with every message, and waits for the next."""
        return not (self.held or self._arrival is None or self._arrival.done())

    def put_nowait(self, message: Any) -> None:
        self.messages.append(message)
        self.wake()

    def wake(self) -> None:
        if self._arrival and self.is_awaited():
            self._arrival.set_result(None)

    async def get(self) -> Any:
        while not self.messages:
            self._arrival = self._loop.create_future()
            await self._arrival
        return self.messages.popleft()


def _received(text: bytes) -> dict[str, str]:
    return {"type": "websocket.receive", "text": text.decode()}


class WiredProtocol(WebSocketsSansIOProtocol):
    """A socket's handler finds this in its scope, as `state.wire`."""

    _unflushed: ClassVar[list["WiredProtocol"]] = []

    def __init__(self, *, app_state: dict[str, Any], **rest: Any) -> None:
        super().__init__(app_state={**app_state, "wire": self}, **rest)
        self.interceptor: Callable[[bytes], bool] | None = None
        """Is offered each short text that the handler is waiting for. If it says True, the handler
        gets neither that nor any later message until `release`."""
        self.queue = self._inbox = _Inbox(self.loop)  # type: ignore[assignment]
        self._unsent = b""
        self._borders = FrameBorders()

    def data_received(self, data: bytes) -> None:
        # A message that finds another waiting goes the general way, which holds its sender back.
        inbox = self._inbox
        if self._borders.between and not inbox.messages and self._is_open():
            length = len(data) - _SHORT_HEADER
            if 0 < length < _TWO_BYTES and data[0] == _FINAL_TEXT and data[1] == _MASKED | length:
                text = apply_mask(data[_SHORT_HEADER:], data[2:_SHORT_HEADER])
                if text.isascii():
                    if self.interceptor and inbox.is_awaited() and self.interceptor(text):
                        inbox.held = True
                    else:
                        inbox.put_nowait(_received(text))
                    return
        if self.handshake_initiated:
            self._borders.follow(data)
        super().data_received(data)

    def release(self, wake: bool = False) -> None:
        """Ends an interception. With `wake`, the handler gets an empty text before any other."""
        inbox = self._inbox
        inbox.held = False
        if wake:
            inbox.messages.appendleft(_received(b""))
        if inbox.messages:
            inbox.wake()

    def write_text(self, text: bytes) -> bool:
        """False, having written nothing, if the reader is behind or gone.

        What is written in two turns of the loop leaves together, so an event and its `ack`, which
        follows one turn later, take one system call.
        """
        length = len(text)
        if length > 0xFFFF:
            return False
        if not self._unsent:
            if not (self.writable.is_set() and self._is_open()):
                return False
            if not self._unflushed:
                self.loop.call_soon(self.loop.call_soon, self._flush_all)
            self._unflushed.append(self)
        if length < _TWO_BYTES:
            self._unsent += struct.pack("!BB", _FINAL_TEXT, length) + text
        else:
            self._unsent += struct.pack("!BBH", _FINAL_TEXT, _TWO_BYTES, length) + text
        return True

    async def send(self, message: Any) -> None:
        self._flush()
        try:
            await super().send(message)
        except RuntimeError:
            # uvicorn closes a socket by itself for an unreadable frame or a missed pong, and then
            # blames the handler for any write that comes before the connection is gone.
            if self.close_sent:
                raise ClientDisconnected from None
            raise

    def shutdown(self) -> None:
        self._flush()
        super().shutdown()

    def _flush_all(self) -> None:
        protocols = self._unflushed.copy()
        self._unflushed.clear()
        for protocol in protocols:
            protocol._flush()

    def _flush(self) -> None:
        unsent, self._unsent = self._unsent, b""
        if unsent and self._is_open():
            self.transport.write(unsent)

    def _is_open(self) -> bool:
        return self.handshake_complete and not self.close_sent and not self.transport.is_closing()
