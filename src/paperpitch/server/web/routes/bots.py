"""The API of bot accounts and ratings. docs/players.md describes it."""

import asyncio
import contextlib
import time
from collections.abc import AsyncGenerator
from typing import Literal

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field

from paperpitch import registry
from paperpitch.rules import game_named
from paperpitch.rules.contract import View
from paperpitch.server.services.players import glicko
from paperpitch.server.services.players.online_bots import MOST_TABLES
from paperpitch.server.store.access import Unavailable
from paperpitch.server.web import models
from paperpitch.server.web.caller import SIGNED_OUT, Caller, Calling
from paperpitch.server.web.routes.tables import table_answer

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


class Rating(BaseModel):
    rating: float
    deviation: float = Field(description="The truth is most likely within twice this.")
    provisional: bool


class Leader(Rating):
    name: str
    anchor: bool = Field(description="A built-in bot, whose rating is fixed.")
    games: int | None = Field(description="How many were rated; null for an anchor.")


class OnlineBot(BaseModel):
    name: str
    games: list[str] = Field(description="Those to which it can be challenged.")
    busy: bool = Field(description="All of its tables are taken.")
    ladder: bool = Field(description="It has entered the ladder.")
    ratings: dict[str, Rating] = Field(description="By game, where it has one.")


class BotChallenge(models.Input):
    bot: str = Field(description="Its name.")
    game: str = Field(examples=["bounce"])
    rated: bool = Field(False, description="Needs an account or a bot, of another owner.")


@router.get("/me", response_model=Me)
async def get_me(caller: Calling, response: Response) -> dict[str, object]:
    """Who the caller's cookie, or their bot's token, stands for."""
    response.headers["Cache-Control"] = "no-store"
    return {"name": caller.person.name, "kind": caller.person.kind}


@router.get("/bots", response_model=list[OnlineBot])
async def list_bots(caller: Calling, response: Response) -> list[dict[str, object]]:
    """The bots that are online, by name."""
    response.headers["Cache-Control"] = "no-store"
    players = caller.arcade.players
    caller.arcade.settings.require("lobby")
    bots = await players.online_bots.online(time.time())
    ratings = await players.ratings([bot.person.id for bot in bots])
    return [
        {
            "name": bot.person.name,
            "games": bot.games,
            "busy": bot.busy,
            "ladder": bot.in_ladder,
            "ratings": {
                game: _shown(rating)
                for (player, game), rating in ratings.items()
                if player == bot.person.id
            },
        }
        for bot in bots
    ]


@router.post("/bots/challenges", response_model=models.Table)
async def challenge_bot(wanted: BotChallenge, caller: Calling, response: Response) -> View:
    """Seats the caller with a bot that is online, at once."""
    players = caller.arcade.players
    caller.arcade.settings.require("lobby")
    await caller.arcade.limiter.spend("tables", caller.address)
    bot = await players.named(wanted.bot)
    table = await players.online_bots.challenge(caller.player, bot, wanted.game, wanted.rated)
    caller.remember(response)
    return table_answer(table, caller)


@router.get("/ratings/{game}", response_model=list[Leader])
async def list_ratings(
    game: str, caller: Calling, response: Response, bots: bool = False
) -> list[dict[str, object]]:
    """The best hundred people, or with `bots` the ladder: the best hundred bots and the anchors."""
    response.headers["Cache-Control"] = "no-store"
    return [
        {
            "name": person.name or person.id,
            "anchor": games is None,
            "games": games,
            **_shown(rating),
        }
        for person, rating, games in await caller.arcade.players.leaders(
            game_named(game).name, bots
        )
    ]


def _shown(rating: glicko.Rating) -> dict[str, object]:
    figures = {"rating": round(rating.rating, 1), "deviation": round(rating.deviation, 1)}
    return figures | {"provisional": rating.provisional}


@router.websocket("/bot/socket")
async def bot_socket(socket: WebSocket, caller: Calling) -> None:
    await socket.accept()
    games = set(socket.query_params.getlist("game") or registry.names())
    tables = _TABLES.get(socket.query_params.get("tables", "1"))
    in_ladder = {"true": True, "false": False}.get(socket.query_params.get("ladder", "false"))
    if caller.person.kind != "bot":
        await socket.close(_FORBIDDEN, "this socket needs a bot's token")
    elif not caller.arcade.settings.allows("lobby"):
        await socket.close(_FORBIDDEN, "the host has switched the lobby off")
    elif not games.issubset(registry.names()):
        await socket.close(_MALFORMED, f"game must be one of {', '.join(registry.names())}")
    elif tables is None:
        await socket.close(_MALFORMED, f"tables must be from 1 to {MOST_TABLES}")
    elif in_ladder is None:
        await socket.close(_MALFORMED, "ladder must be true or false")
    elif in_ladder and not caller.arcade.players.ladder.is_open:
        await socket.close(_FORBIDDEN, "the host has closed the ladder")
    else:
        in_order = [name for name in registry.names() if name in games]
        bots = caller.arcade.players.online_bots
        await _attend(socket, caller, bots.frames(caller.player, in_order, tables, in_ladder))


async def _attend(socket: WebSocket, caller: Caller, frames: AsyncGenerator[View, None]) -> None:
    async def send() -> None:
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
