"""uvicorn's WebSocket, with a short way in and out for the small text frames that moves are.

Its general way costs more than the rules, the log and the views of a move together. The handshake,
every other frame and every fault in the protocol are still its own to handle.
"""

import asyncio
import struct
from collections import deque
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
    """The part of `asyncio.Queue` that uvicorn uses, for one reader. It is several times as fast."""

    __slots__ = ("_arrival", "_loop", "messages")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.messages: deque[Any] = deque()
        self._loop = loop
        self._arrival: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self.messages

    def put_nowait(self, message: Any) -> None:
        self.messages.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> Any:
        while not self.messages:
            self._arrival = self._loop.create_future()
            await self._arrival
        return self.messages.popleft()


class WiredProtocol(WebSocketsSansIOProtocol):
    """A socket's handler finds this in its scope, as `state.wire`."""

    _unflushed: ClassVar[list["WiredProtocol"]] = []

    def __init__(self, *, app_state: dict[str, Any], **rest: Any) -> None:
        super().__init__(app_state={**app_state, "wire": self}, **rest)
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
                    inbox.put_nowait({"type": "websocket.receive", "text": text.decode()})
                    return
        if self.handshake_initiated:
            self._borders.follow(data)
        super().data_received(data)

    def write_text(self, text: bytes) -> bool:
        """False, having written nothing, if the reader is behind or gone.

        What is written in one turn of the loop, such as an event and its `ack`, leaves together.
        """
        length = len(text)
        if length > 0xFFFF:
            return False
        if not self._unsent:
            if not (self.writable.is_set() and self._is_open()):
                return False
            if not self._unflushed:
                self.loop.call_soon(self._flush_all)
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
