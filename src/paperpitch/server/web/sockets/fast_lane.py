"""Plain moves, taken from a table's socket as they arrive and answered as they are stored.

This spares waking the socket's task for a move, and again for its commit. Whatever does not simply
succeed here goes to that task after all, which is safe since a move can be repeated.
"""

from typing import Literal

import orjson
from pydantic import TypeAdapter, ValidationError

from paperpitch.server.services.runtime.rate_limiter import Line
from paperpitch.server.web.caller import Caller
from paperpitch.server.web.models import CommandId, NewMove
from paperpitch.server.web.sockets.wire import WiredProtocol


class _MoveCommand(NewMove):
    type: Literal["move"]
    id: CommandId | None = None


_read = TypeAdapter(_MoveCommand).validator.validate_json


class FastLane:
    __slots__ = ("_ack", "_line", "_play", "_player", "_table_id", "_text", "_wire")

    def __init__(self, wire: WiredProtocol, line: Line, caller: Caller, table_id: str) -> None:
        self._wire = wire
        self._line = line
        self._play = caller.arcade.play
        self._player = caller.player
        self._table_id = table_id
        self._text = self._ack = b""

    def take(self, text: bytes) -> bool:
        if self._line.left == 0:
            return False
        try:
            new: _MoveCommand = _read(text)
        except ValidationError:
            return False
        receipt = self._play.hurry_move(
            self._table_id, self._player, new.seat, new.move, new.number, self._answer
        )
        if receipt is None:
            return False
        self._line.left -= 1
        seat, number, seq = receipt
        ack = {"type": "ack", "seat": seat, "number": number, "seq": seq, "id": new.id}
        self._text, self._ack = text, orjson.dumps(ack)
        return True

    def _answer(self, stored: bool) -> None:
        self._wire.release(None if stored and self._wire.write_text(self._ack) else self._text)
