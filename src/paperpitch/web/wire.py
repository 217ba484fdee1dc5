"""A way to write to a WebSocket at once, with no task to wake and no layers to pass."""

import asyncio
import struct
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_FINAL_TEXT = 0x81  # RFC 6455, section 5.2


class WiredProtocol(WebSocketsSansIOProtocol):
    """Gives each socket's handler its `write_text`, as `state.shortcut`."""

    def __init__(self, *, app_state: dict[str, Any], **rest: Any) -> None:
        super().__init__(app_state={**app_state, "shortcut": self.write_text}, **rest)
        self._flowing = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._wire = cast(asyncio.Transport, transport)
        super().connection_made(transport)

    def pause_writing(self) -> None:
        self._flowing = False
        super().pause_writing()

    def resume_writing(self) -> None:
        self._flowing = True
        super().resume_writing()

    def write_text(self, text: bytes) -> bool:
        """False, having written nothing, if the reader is behind or gone."""
        if not self._flowing or len(text) > 0xFFFF or self._wire.is_closing():
            return False
        if len(text) < 126:
            self._wire.write(struct.pack("!BB", _FINAL_TEXT, len(text)) + text)
        else:
            self._wire.write(struct.pack("!BBH", _FINAL_TEXT, 126, len(text)) + text)
        return True
