"""What only an event's organiser can do."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from paperpitch.club import rounds, spreadsheets
from paperpitch.club.tournament import (
    LONGEST_TITLE,
    MOST_SWISS_ROUNDS,
    Plan,
    Result,
    System,
    Tournament,
)
from paperpitch.services.club import register
from paperpitch.services.club.steward import CHANCE, Change
from paperpitch.services.players.names import checked_name
from paperpitch.web.caller import Caller, Calling
from paperpitch.web.models import ClockName, Input
from paperpitch.web.routes import READ
from paperpitch.web.routes.events import Named, event_page, news

router = APIRouter(prefix="/events", include_in_schema=False)


class NewEvent(Input):
    title: str = ""
    game: str
    options: dict[str, Any] = Field({})
    clock: ClockName
    system: System = "swiss"
    rounds: int = Field(5, ge=1, le=MOST_SWISS_ROUNDS)
    automatic: bool = True


class NewRound(Input):
    number: int


class Pace(Input):
    automatic: bool


class Ruling(Input):
    table: str
    result: Result


async def _organised(event: str, caller: Calling) -> Tournament:
    return await caller.arcade.club.organised(event, caller.player)


Organised = Annotated[Tournament, Depends(_organised)]


@router.post("")
async def create_event(new: NewEvent, caller: Calling, response: Response) -> dict[str, str]:
    title = new.title.strip() and checked_name(new.title, LONGEST_TITLE)
    plan = Plan(title, new.game, new.options, new.clock, new.system, new.rounds, new.automatic)
    tournament = await caller.arcade.club.create(caller.player, caller.address, plan)
    caller.remember(response)
    return {"id": tournament.id, "code": tournament.code}


@router.api_route("/{event}/organiser", methods=READ)
async def organiser_page(tournament: Organised, caller: Calling) -> HTMLResponse:
    return event_page(caller, "events/organiser.html", tournament)


@router.post("/{event}/entrants")
async def add_entrant(tournament: Organised, named: Named, caller: Calling) -> Response:
    name = checked_name(named.name)
    return await _change(caller, tournament, lambda t: register(t).add(name))


@router.post("/{event}/entrants/{number}/rename")
async def rename(tournament: Organised, number: int, named: Named, caller: Calling) -> Response:
    name = checked_name(named.name)
    return await _change(caller, tournament, lambda t: register(t).rename(number, name))


@router.post("/{event}/entrants/{number}/let-in")
async def let_in(tournament: Organised, number: int, caller: Calling) -> Response:
    return await _change(caller, tournament, lambda t: register(t).let_in(number))


@router.post("/{event}/entrants/{number}/release")
async def release(tournament: Organised, number: int, caller: Calling) -> Response:
    return await _change(caller, tournament, lambda t: register(t).release(number))


@router.post("/{event}/entrants/{number}/remove")
async def remove(tournament: Organised, number: int, caller: Calling) -> Response:
    return await _change(caller, tournament, lambda t: register(t).remove(number))


@router.post("/{event}/rounds")
async def start_round(tournament: Organised, new: NewRound, caller: Calling) -> Response:
    return await _change(caller, tournament, lambda t: rounds.start_round(t, new.number, CHANCE))


@router.post("/{event}/pace")
async def set_pace(tournament: Organised, pace: Pace, caller: Calling) -> Response:
    return await _change(caller, tournament, partial(rounds.set_pace, automatic=pace.automatic))


@router.post("/{event}/results")
async def rule(tournament: Organised, ruling: Ruling, caller: Calling) -> Response:
    return await _change(caller, tournament, lambda t: rounds.rule(t, ruling.table, ruling.result))


@router.post("/{event}/finish")
async def finish(tournament: Organised, caller: Calling) -> Response:
    return await _change(caller, tournament, rounds.finish)


@router.post("/{event}/delete")
async def delete(tournament: Organised, caller: Calling) -> dict[str, str]:
    await caller.arcade.club.delete(tournament.id)
    return {}


@router.get("/{event}/{sheet}.csv")
async def get_sheet(
    tournament: Organised, sheet: Literal["standings", "games"], caller: Calling
) -> Response:
    rows = {"standings": spreadsheets.standings_rows, "games": spreadsheets.games_rows}[sheet]
    text = spreadsheets.written(rows(tournament), caller.language)
    return _download(text, "text/csv", f"{tournament.code}-{sheet}.csv")


@router.get("/{event}/games.pgn")
async def get_records(tournament: Organised, caller: Calling) -> Response:
    await caller.arcade.guards.spend("pictures", caller.address)
    text = await caller.arcade.club.games.records(tournament)
    return _download(text, "text/plain", f"{tournament.code}-games.pgn")


async def _change(caller: Caller, tournament: Tournament, change: Change) -> Response:
    return news(caller, await caller.arcade.club.change(tournament.id, change))


def _download(content: str | bytes, kind: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(content, media_type=kind, headers=headers)
