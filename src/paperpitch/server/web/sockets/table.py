"""A table's WebSocket: commands in; answers, events and heartbeats out."""

import asyncio
import contextlib
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.websockets import WebSocketDisconnected

from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.server.services.tables.connection import Connection, Frame, Shortcut
from paperpitch.server.store.access import Unavailable
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.web.caller import SIGNED_OUT, Caller, Calling
from paperpitch.server.web.models import CommandId
from paperpitch.server.web.problems import problem_of
from paperpitch.server.web.sockets.commands import commands

router = APIRouter()

_NO_SUCH_TABLE = 4404
_TRY_AGAIN_LATER = 1013  # RFC 6455's registry of close codes


class _Envelope(BaseModel):
    """A command, and the client's own number for it, which its answer repeats."""

    model_config = ConfigDict(extra="allow")
    id: CommandId | None = None
    type: str = ""


@router.websocket("/api/tables/{id}/socket")
async def table_socket(
    socket: WebSocket,
    id: str,
    caller: Calling,
    after: Annotated[int | None, Query(ge=0)] = None,
    away: bool = False,
) -> None:
    await socket.accept()
    wire = getattr(socket.state, "wire", None)
    shortcut: Shortcut = wire.write_text if wire else lambda frame: False
    connection = socket.state.connection = Connection(caller.player, shortcut, away)
    revoked = caller.revoked()
    tasks = [
        revoked,
        asyncio.create_task(_send_frames(socket, connection, id, caller, after)),
        asyncio.create_task(_answer_commands(socket, shortcut, id, caller)),
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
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


async def _answer_commands(
    socket: WebSocket, shortcut: Shortcut, table_id: str, caller: Caller
) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        text = message.get("text") or message.get("bytes") or ""
        answer = orjson.dumps(await _answer(text, table_id, caller))
        if not shortcut(answer):
            await socket.send_text(answer.decode())


async def _answer(text: str | bytes, table_id: str, caller: Caller) -> Frame:
    number = None
    try:
        envelope = _Envelope.model_validate_json(text)
        number = envelope.id
        command = commands().get(envelope.type)
        if command is None:
            names = ", ".join(commands())
            raise ExplainedError(Message("type must be one of {names}", names=names))
        fields: Any = command.model.model_validate(envelope.model_extra)
        return {"type": "ack", **await command.obey(caller, table_id, fields), "id": number}
    except (ExplainedError, Unavailable, ValidationError) as error:
        return {"type": "refused", **problem_of(error).body(caller.language), "id": number}
