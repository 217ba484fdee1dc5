"""A table's WebSocket: commands in; answers, events and heartbeats out."""

import asyncio
import contextlib
from functools import partial
from typing import TYPE_CHECKING, Annotated

import orjson
from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from starlette.websockets import WebSocketDisconnected

from paperpitch.server.services.tables.connection import Connection
from paperpitch.server.store.access import Unavailable
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.web.caller import SIGNED_OUT, Caller, Calling
from paperpitch.server.web.sockets.answering import Answerer

if TYPE_CHECKING:
    from paperpitch.server.web.sockets.wire import WiredProtocol

router = APIRouter()

_NO_SUCH_TABLE = 4404
_TRY_AGAIN_LATER = 1013  # RFC 6455's registry of close codes


@router.websocket("/api/tables/{id}/socket")
async def table_socket(
    socket: WebSocket,
    id: str,
    caller: Calling,
    after: Annotated[int | None, Query(ge=0)] = None,
    away: bool = False,
) -> None:
    await socket.accept()
    answerer = Answerer(caller, id)
    # Under any other ASGI server, or a test client, every message takes the standard way.
    wire: WiredProtocol | None = getattr(socket.state, "wire", None)
    if wire:
        wire.interceptor = partial(answerer.intercept, wire, socket.state.budget)
    shortcut = wire.write_text if wire else None
    connection = socket.state.connection = Connection(caller.player, shortcut, away)
    revoked = caller.revoked()
    tasks = [
        revoked,
        asyncio.create_task(_send_frames(socket, connection, id, caller, after)),
        asyncio.create_task(_answer_commands(socket, answerer)),
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        if wire:
            wire.interceptor = None
        for task in tasks:
            task.cancel()
    # The first write to a dead socket raises the one, and any later write the other.
    with contextlib.suppress(WebSocketDisconnect, WebSocketDisconnected):
        try:
            await asyncio.gather(*done)
        except Refused:
            await socket.close(_NO_SUCH_TABLE)
        except Unavailable:
            await socket.close(_TRY_AGAIN_LATER)
        else:
            if done == {revoked}:
                await socket.close(SIGNED_OUT)


async def _send_frames(
    socket: WebSocket, connection: Connection, table_id: str, caller: Caller, after: int | None
) -> None:
    if not connection.away:
        await caller.arcade.play.look(table_id, caller.player)
    frames = caller.arcade.broadcaster.frames(table_id, connection, after)
    async with contextlib.aclosing(frames):
        async for frame in frames:
            await socket.send_text(orjson.dumps(frame).decode())


async def _answer_commands(socket: WebSocket, answerer: Answerer) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        answer = await answerer.answer(message.get("text") or message.get("bytes") or "")
        await socket.send_text(answer.decode())
