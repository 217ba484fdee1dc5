"""The HTTP API. docs/http-api.md describes it."""

import asyncio
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import PlainTextResponse

from paperpitch import records
from paperpitch.bots.levels import level_if_any, name_of
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import InvalidOptions
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.terms import SetUp, Terms
from paperpitch.server.tables.view import event_view, full_view, time_view
from paperpitch.server.web import models
from paperpitch.server.web.caller import Caller, Calling

router = APIRouter(
    prefix="/api/tables",
    responses={"4XX": {"model": models.Problem}, 503: {"model": models.Problem}},
)

_Away = Annotated[bool, Query(description="Looks without coming to the table.")]


@router.post("", response_model=models.Table)
async def open_table(new: models.NewTable, caller: Calling, response: Response) -> dict[str, Any]:
    """Opens a table and seats the caller, who gets a guest cookie if new."""
    level = level_if_any(new.opponent)
    opponent = str(new.opponent) if level is None else name_of(level)
    if opponent not in models.OPPONENTS:
        raise InvalidOptions(
            Message(
                "opponent must be one of {names}, not {name}",
                names=", ".join(models.OPPONENTS),
                name=quoted(new.opponent),
            )
        )
    await caller.arcade.limiter.spend("tables", caller.address)
    terms = Terms(new.clock, new.rated, new.stake, new.listed)
    invited = None
    if new.challenge:
        await caller.arcade.limiter.spend("challenges", caller.player)
        name, met = (getattr(new.challenge, field, None) for field in ("name", "table"))
        invited = (await caller.arcade.players.challenges.receiver(caller.player, name, met)).id
    if new.position is None and new.seat is not None:
        raise InvalidOptions(Message("a seat is chosen only in a game from a position"))
    set_up = None if new.position is None else SetUp(new.position, new.seat)
    if set_up and opponent in COMPUTERS:
        # The computer's answer to any position would be as good as the analysis board's.
        await caller.arcade.analysis.board.check_engine(caller.player, new.game)
    table = await caller.arcade.play.open(
        caller.player, new.game, new.options, opponent, terms, invited, set_up
    )
    caller.remember(response)
    return table_answer(table, caller)


@router.get("/{id}", response_model=models.Table)
async def get_table(
    id: str,
    caller: Calling,
    response: Response,
    seat: Annotated[models.Seat | None, Query()] = None,
    away: _Away = False,
) -> dict[str, Any]:
    """The table as the caller may see it. One who holds both seats may name either."""
    response.headers["Cache-Control"] = "no-store"
    return table_answer(await caller.arcade.play.look(id, caller.player, away), caller, seat)


@router.get("/{id}/time", response_model=models.Time)
async def get_time(
    id: str, caller: Calling, response: Response, away: _Away = False
) -> dict[str, Any]:
    """What the table's clocks must be read against."""
    response.headers["Cache-Control"] = "no-store"
    table = await caller.arcade.play.look(id, caller.player, away)
    return time_view(table, await caller.arcade.play.uptime.moment())


@router.post("/{id}/seats", response_model=models.Table)
async def take_seat(id: str, caller: Calling, response: Response) -> dict[str, Any]:
    """Takes the free seat, and tosses for who starts. Asking again changes nothing."""
    table = await caller.arcade.play.sit(id, caller.player)
    caller.remember(response)
    return table_answer(table, caller)


@router.post("/{id}/decline-challenge", response_model=models.Table)
async def decline_challenge(id: str, caller: Calling) -> dict[str, Any]:
    """Closes a table whose free seat is kept for the caller."""
    return table_answer(await caller.arcade.play.decline_challenge(id, caller.player), caller)


@router.post("/{id}/moves", response_model=models.Receipt)
async def make_move(id: str, new: models.NewMove, caller: Calling) -> dict[str, Any]:
    """Answers once the move is on disk. A repeat is answered as before, and not played twice."""
    return {**await caller.arcade.play.move(id, caller.player, new.seat, new.move, new.number)}


@router.post("/{id}/resign", response_model=models.Table)
async def resign(id: str, caller: Calling, body: models.ForSeat | None = None) -> dict[str, Any]:
    """Gives up the game."""
    table = await caller.arcade.play.resign(id, caller.player, body.seat if body else None)
    return table_answer(table, caller)


@router.post("/{id}/claim", response_model=models.Table)
async def claim(id: str, caller: Calling, body: models.ForSeat | None = None) -> dict[str, Any]:
    """Wins the game if only the other side is late, or aborts it if that side never moved."""
    table = await caller.arcade.play.claim(id, caller.player, body.seat if body else None)
    return table_answer(table, caller)


@router.post("/{id}/abort", response_model=models.Table)
async def abort(id: str, caller: Calling) -> dict[str, Any]:
    """Closes the table with no result. It is possible until the first move, or the other comes."""
    return table_answer(await caller.arcade.play.abort(id, caller.player), caller)


@router.post("/{id}/draw", response_model=models.Table)
async def draw(id: str, caller: Calling, body: models.Proposal | None = None) -> dict[str, Any]:
    """Offers or accepts a draw."""
    body = body or models.Proposal()
    table = await caller.arcade.play.draw(id, caller.player, body.seat, body.accept)
    return table_answer(table, caller)


@router.post("/{id}/takeback", response_model=models.Table)
async def takeback(id: str, caller: Calling, body: models.Takeback | None = None) -> dict[str, Any]:
    """Asks to take back the caller's last turn, or grants the other side's wish."""
    body = body or models.Takeback()
    table = await caller.arcade.play.takeback(
        id, caller.player, body.seat, body.number, body.accept
    )
    return table_answer(table, caller)


@router.post("/{id}/decline", response_model=models.Table)
async def decline(id: str, body: models.Decline, caller: Calling) -> dict[str, Any]:
    """Turns down the other side's offer, or withdraws the caller's own."""
    table = await caller.arcade.play.decline(id, caller.player, body.seat, body.offer)
    return table_answer(table, caller)


@router.post("/{id}/rematch", response_model=models.Table)
async def rematch(id: str, caller: Calling, body: models.Proposal | None = None) -> dict[str, Any]:
    """Offers or accepts a rematch, with the seats swapped. A computer always accepts."""
    await caller.arcade.limiter.spend("tables", caller.address)
    body = body or models.Proposal()
    table = await caller.arcade.play.rematch(id, caller.player, body.seat, body.accept)
    return table_answer(table, caller)


@router.get("/{id}/chat", response_model=models.Talk)
async def get_chat(id: str, caller: Calling, response: Response) -> dict[str, Any]:
    """The latest lines of the caller's room, oldest first."""
    response.headers["Cache-Control"] = "no-store"
    return await caller.arcade.chat.talk(id, caller.player)


@router.post("/{id}/chat", response_model=models.Line)
async def say(id: str, new: models.NewLine, caller: Calling, response: Response) -> dict[str, Any]:
    """Says a line to the other player, or, from a spectator, to the other spectators."""
    caller.remember(response)
    return await caller.arcade.chat.say(id, caller.player, new.text, new.key)


@router.get("/{id}/events/{seq}")
async def get_event(id: str, seq: int, caller: Calling, response: Response) -> dict[str, Any]:
    """One past event, as the socket sends it."""
    response.headers["Cache-Control"] = "no-store"
    async for update in caller.arcade.history.updates(id, seq - 1, seq):
        return event_view(update, caller.player)
    raise HTTPException(404)


@router.get("/{id}/record", response_class=PlainTextResponse)
async def get_record(
    id: str, caller: Calling, format: Literal["paperpitch", "playok"] = "paperpitch"
) -> PlainTextResponse:
    """The game so far, as a file to keep. A secret move is in it only once revealed."""
    table = await caller.arcade.cache.table(id)
    record = await caller.arcade.players.record(table)
    write = records.write_playok if format == "playok" else records.write
    text = await asyncio.to_thread(write, record)
    headers = {
        "Content-Disposition": f'attachment; filename="{table.game.name}-{table.id}.pgn"',
        "Cache-Control": "no-store",
    }
    return PlainTextResponse(text, headers=headers)


def table_answer(table: Table, caller: Caller, seat: int | None = None) -> dict[str, Any]:
    origin = caller.site.addresses.for_invitation(caller.connection.url)
    return {**full_view(table, caller.player, seat), "url": f"{origin.url}/t/{table.id}"}
