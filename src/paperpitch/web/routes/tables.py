"""The HTTP API. docs/http-api.md describes it."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import PlainTextResponse

from paperpitch import records
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import InvalidOptions
from paperpitch.tables.table import Table
from paperpitch.tables.view import event_view, revealed_moves, table_view
from paperpitch.web import models
from paperpitch.web.caller import Caller, Calling

router = APIRouter(
    prefix="/api/tables",
    responses={"4XX": {"model": models.Problem}, 503: {"model": models.Problem}},
)


@router.post("", response_model=models.Table)
async def open_table(new: models.NewTable, caller: Calling, response: Response) -> dict[str, Any]:
    """Opens a table and seats the caller, who gets a guest cookie if new."""
    if new.opponent not in models.OPPONENTS:
        raise InvalidOptions(
            Message(
                "opponent must be one of {names}, not {name}",
                names=", ".join(models.OPPONENTS),
                name=quoted(new.opponent),
            )
        )
    table = await caller.arcade.play.open(caller.player, new.game, new.options, new.opponent)
    caller.remember(response)
    return _answer(table, caller)


@router.get("/{id}", response_model=models.Table)
async def get_table(
    id: str,
    caller: Calling,
    response: Response,
    seat: Annotated[models.Seat | None, Query()] = None,
) -> dict[str, Any]:
    """The table as the caller may see it. One who holds both seats may name either."""
    response.headers["Cache-Control"] = "no-store"
    return _answer(await caller.arcade.rooms.table(id), caller, seat)


@router.post("/{id}/seats", response_model=models.Table)
async def take_seat(id: str, caller: Calling, response: Response) -> dict[str, Any]:
    """Takes the free seat, and tosses for who starts. Asking again changes nothing."""
    table = await caller.arcade.play.sit(id, caller.player)
    caller.remember(response)
    return _answer(table, caller)


@router.post("/{id}/moves", response_model=models.Receipt)
async def make_move(id: str, new: models.NewMove, caller: Calling) -> dict[str, Any]:
    """Answers once the move is on disk. A repeat is answered as before, and not played twice."""
    receipt = await caller.arcade.play.move(id, caller.player, new.seat, new.move, new.number)
    return receipt._asdict()


@router.post("/{id}/resign", response_model=models.Table)
async def resign(id: str, caller: Calling, body: models.ForSeat | None = None) -> dict[str, Any]:
    """Gives up the game."""
    table = await caller.arcade.play.resign(id, caller.player, body.seat if body else None)
    return _answer(table, caller)


@router.post("/{id}/rematch", response_model=models.Table)
async def rematch(id: str, caller: Calling, body: models.ForSeat | None = None) -> dict[str, Any]:
    """Offers or accepts a rematch, with the seats swapped. A computer always accepts."""
    table = await caller.arcade.play.rematch(id, caller.player, body.seat if body else None)
    return _answer(table, caller)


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
    table = await caller.arcade.rooms.table(id)
    tags = {"Date": f"{datetime.fromtimestamp(table.opened_at, UTC):%Y.%m.%d}"}
    for seat, holder in enumerate(table_view(table, None)["seats"]):
        if holder and holder["computer"]:
            tags[f"Seat{seat}"] = holder["computer"]
    record = records.Record(
        table.game.name, table.state.options, revealed_moves(table), table.outcome, tags
    )
    text = records.write_playok(record) if format == "playok" else records.write(record)
    headers = {
        "Content-Disposition": f'attachment; filename="{table.game.name}-{table.id}.pgn"',
        "Cache-Control": "no-store",
    }
    return PlainTextResponse(text, headers=headers)


def _answer(table: Table, caller: Caller, seat: int | None = None) -> dict[str, Any]:
    origin = caller.site.addresses.for_invitation(caller.connection.url)
    return {**table_view(table, caller.player, seat), "url": f"{origin.url}/t/{table.id}"}
