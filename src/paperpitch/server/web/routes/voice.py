"""What a call needs besides its signalling: credentials, and a way through the server."""

import asyncio
import contextlib
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status

from paperpitch.server.services.voice import Relay
from paperpitch.server.web.caller import SIGNED_OUT, Calling

router = APIRouter(include_in_schema=False)

# The longest Opus frame (RFC 6716, section 3.2.1). Our pages' packets are far shorter.
_PACKET_BYTES = 1275


@router.post("/t/{table_id}/voice")
async def ticket(table_id: str, caller: Calling) -> dict[str, Any]:
    return await caller.arcade.voice.ticket(table_id, caller.player)


@router.websocket("/t/{table_id}/voice")
async def audio_socket(socket: WebSocket, table_id: str, caller: Calling) -> None:
    """A packet of sound a message. It is not the table's socket, so speech never delays a move."""
    relay = await caller.arcade.voice.relay(table_id, caller.player)
    await socket.accept()
    revoked = caller.revoked()
    ends: list[asyncio.Future[Any]] = [
        asyncio.create_task(_play(socket, relay)),
        asyncio.create_task(_listen(socket, relay)),
        revoked,
    ]
    try:
        done, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for end in ends:
            end.cancel()
    with contextlib.suppress(WebSocketDisconnect):
        if code := SIGNED_OUT if done == {revoked} else (done - {revoked}).pop().result():
            await socket.close(code)


async def _play(socket: WebSocket, relay: Relay) -> None:
    async with contextlib.aclosing(relay.heard()) as packets:
        async for packet in packets:
            await socket.send_bytes(packet)


async def _listen(socket: WebSocket, relay: Relay) -> int | None:
    """Gives the code to close with, if the other end has not closed."""
    while (message := await socket.receive())["type"] == "websocket.receive":
        packet = message.get("bytes")
        if not packet:
            return status.WS_1003_UNSUPPORTED_DATA
        if len(packet) > _PACKET_BYTES:
            return status.WS_1009_MESSAGE_TOO_BIG
        relay.say(packet)
    return None
