"""A table's WebSocket: commands in; answers, events and heartbeats out."""

import asyncio
import contextlib
from typing import Annotated, Any

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ConfigDict, StrictInt, ValidationError

from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.store.access import Unavailable
from paperpitch.tables.refusal import Refused
from paperpitch.web.caller import Caller, Calling
from paperpitch.web.commands import commands
from paperpitch.web.problems import problem_of

router = APIRouter()

_NO_SUCH_TABLE = 4404
_TRY_AGAIN_LATER = 1013  # RFC 6455's registry of close codes


class _Envelope(BaseModel):
    """A command, and the client's own number for it, which its answer repeats."""

    model_config = ConfigDict(extra="allow")
    id: StrictInt | None = None
    type: str = ""


@router.websocket("/api/tables/{id}/socket")
async def table_socket(
    socket: WebSocket, id: str, caller: Calling, after: Annotated[int | None, Query(ge=0)] = None
) -> None:
    await socket.accept()
    tasks = [
        asyncio.create_task(_send_frames(socket, id, caller, after)),
        asyncio.create_task(_answer_commands(socket, id, caller)),
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            with contextlib.suppress(WebSocketDisconnect):
                task.result()
    finally:
        for task in tasks:
            task.cancel()


async def _send_frames(socket: WebSocket, table_id: str, caller: Caller, after: int | None) -> None:
    frames = caller.arcade.audience.frames(table_id, caller.player, after)
    try:
        async with contextlib.aclosing(frames):
            async for frame in frames:
                await socket.send_json(frame)
    except Refused:
        await socket.close(_NO_SUCH_TABLE)
    except Unavailable:
        await socket.close(_TRY_AGAIN_LATER)


async def _answer_commands(socket: WebSocket, table_id: str, caller: Caller) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        envelope = _Envelope()
        try:
            envelope = _Envelope.model_validate_json(
                message.get("text") or message.get("bytes") or ""
            )
            answer = {"type": "ack", **await _obey(envelope, table_id, caller)}
        except (ExplainedError, Unavailable, ValidationError) as error:
            answer = {"type": "refused", **problem_of(error).body(caller.language)}
        await socket.send_json({**answer, "id": envelope.id})


async def _obey(envelope: _Envelope, table_id: str, caller: Caller) -> dict[str, Any]:
    command = commands().get(envelope.type)
    if command is None:
        raise ExplainedError(Message("type must be one of {names}", names=", ".join(commands())))
    return await command.obey(caller, table_id, command.model.model_validate(envelope.model_extra))
