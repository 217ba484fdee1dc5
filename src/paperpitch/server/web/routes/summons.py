"""How any page learns of its player's search and games. None of it is part of the public API."""

import asyncio
import contextlib
from typing import Annotated, Any

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from starlette.websockets import WebSocketDisconnected

from paperpitch import registry
from paperpitch.i18n.message import Message
from paperpitch.server.services.players.summons import Challenge, Outlook, RunningGame, Search
from paperpitch.server.tables.clock import clock_named
from paperpitch.server.tables.refusal import Forbidden
from paperpitch.server.web.caller import COOKIE, SIGNED_OUT, Caller, Calling

router = APIRouter(prefix="/summons", include_in_schema=False)

At = Annotated[str | None, Query(max_length=32)]
"""The table that the page shows."""


@router.get("")
async def get_outlook(caller: Calling, at: At = None) -> JSONResponse:
    """For a page that has just acted, or whose socket is down."""
    if not _can_be_called(caller):
        raise Forbidden("not-allowed", Message("no game can be waiting for this browser"))
    outlook = await caller.arcade.players.summons.outlook(caller.player, at)
    return JSONResponse(_view(outlook, caller), headers={"Cache-Control": "no-store"})


@router.websocket("/socket")
async def outlook_socket(socket: WebSocket, caller: Calling, at: At = None) -> None:
    async def send() -> None:
        outlooks = caller.arcade.players.summons.outlooks(caller.player, at)
        async with contextlib.aclosing(outlooks):
            async for outlook in outlooks:
                await socket.send_json(_view(outlook, caller))

    async def listen() -> None:
        with caller.arcade.notifications.attention.page(caller.player) as report:
            while (message := await socket.receive())["type"] == "websocket.receive":
                report(message.get("text") == "shown")

    await socket.accept()
    if not _can_be_called(caller):
        return await socket.close(SIGNED_OUT)
    revoked = caller.revoked()
    ends = [asyncio.create_task(send()), asyncio.create_task(listen()), revoked]
    try:
        done, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for end in ends:
            end.cancel()
    with contextlib.suppress(WebSocketDisconnect, WebSocketDisconnected):
        await asyncio.gather(*done)
        if done == {revoked}:
            await socket.close(SIGNED_OUT)
    return None


def _can_be_called(caller: Caller) -> bool:
    return COOKIE in caller.connection.cookies and not caller.person.banned


def _view(outlook: Outlook, caller: Caller) -> dict[str, Any]:
    def titled(subject: RunningGame | Search | Challenge) -> dict[str, Any]:
        title = registry.rules(subject.game).title
        return {
            **subject._asdict(),
            "title": title.translated(caller.language.translations.gettext),
        }

    search = None
    if outlook.search:
        clock = clock_named(outlook.search.clock)
        search = {**titled(outlook.search), "clock": clock and clock._asdict()}
    games = [titled(game) for game in outlook.games]
    challenges = [
        {**titled(one), "sender": {"name": one.sender.name, "mark": caller.mark_of(one.sender)}}
        for one in outlook.challenges
    ]
    return {
        "games": games,
        "search": search,
        "expecting": outlook.expecting,
        "challenges": challenges,
        "next_table": outlook.next_table,
    }
