"""The API of bot accounts. docs/players.md describes it."""

import asyncio
import contextlib
from typing import Literal

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field

from paperpitch import registry
from paperpitch.server.services.players.online_bots import MOST_TABLES
from paperpitch.server.store.access import Unavailable
from paperpitch.server.web import models
from paperpitch.server.web.caller import SIGNED_OUT, Caller, Calling

router = APIRouter(
    prefix="/api", responses={"4XX": {"model": models.Problem}, 503: {"model": models.Problem}}
)

_FORBIDDEN = 4403
_MALFORMED = 4422
_TRY_AGAIN_LATER = 1013  # RFC 6455's registry of close codes

_TABLES = {str(count): count for count in range(1, MOST_TABLES + 1)}


class Me(BaseModel):
    name: str | None = Field(description="Null for a guest who has picked none.")
    kind: Literal["guest", "account", "bot"]


@router.get("/me", response_model=Me)
async def get_me(caller: Calling, response: Response) -> dict[str, object]:
    """Who the caller's cookie, or their bot's token, stands for."""
    response.headers["Cache-Control"] = "no-store"
    return {"name": caller.person.name, "kind": caller.person.kind}


@router.websocket("/bot/socket")
async def bot_socket(socket: WebSocket, caller: Calling) -> None:
    await socket.accept()
    games = set(socket.query_params.getlist("game") or registry.names())
    tables = _TABLES.get(socket.query_params.get("tables", "1"))
    if caller.person.kind != "bot":
        await socket.close(_FORBIDDEN, "this socket needs a bot's token")
    elif not caller.arcade.settings.allows("lobby"):
        await socket.close(_FORBIDDEN, "the host has switched the lobby off")
    elif not games.issubset(registry.names()):
        await socket.close(_MALFORMED, f"game must be one of {', '.join(registry.names())}")
    elif tables is None:
        await socket.close(_MALFORMED, f"tables must be from 1 to {MOST_TABLES}")
    else:
        await _attend(socket, caller, [name for name in registry.names() if name in games], tables)


async def _attend(socket: WebSocket, caller: Caller, games: list[str], tables: int) -> None:
    async def send() -> None:
        frames = caller.arcade.players.online_bots.frames(caller.player, games, tables)
        async with contextlib.aclosing(frames):
            async for frame in frames:
                await socket.send_json(frame)

    async def listen() -> None:
        while (await socket.receive())["type"] == "websocket.receive":
            pass

    revoked = caller.revoked()
    ends = [asyncio.create_task(send()), asyncio.create_task(listen()), revoked]
    try:
        done, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for end in ends:
            end.cancel()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            for end in done:
                end.result()
        except Unavailable:
            await socket.close(_TRY_AGAIN_LATER)
        else:
            if done == {revoked}:
                await socket.close(SIGNED_OUT, "the token no longer stands")
