"""What only a tournament's organiser can do."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from paperpitch.server.services.players.names import checked_name
from paperpitch.server.services.players.reserved import unreserved_name
from paperpitch.server.services.tournaments import register
from paperpitch.server.services.tournaments.scheduler import CHANCE, Change
from paperpitch.server.tournaments import marks, rounds, spreadsheets
from paperpitch.server.tournaments.entry import Register
from paperpitch.server.tournaments.tournament import (
    LONGEST_TITLE,
    MOST_SWISS_ROUNDS,
    Plan,
    Result,
    System,
    Tournament,
)
from paperpitch.server.web.caller import Caller, Calling
from paperpitch.server.web.models import ClockName, Input
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes.tournaments import Named, fresh, news, tournament_page

router = APIRouter(prefix="/events", include_in_schema=False)


class NewTournament(Input):
    title: str = ""
    game: str
    options: dict[str, Any] = Field({})
    clock: ClockName
    system: System = "swiss"
    rounds: int = Field(5, ge=1, le=MOST_SWISS_ROUNDS)
    automatic: bool = True


class Marked(Input):
    mark: str | None = None
    """What the page was given with the thing that it changes."""


class NewName(Marked):
    name: str


class NewTitle(Marked):
    title: str


class NewRound(Marked):
    number: int


class Pace(Input):
    automatic: bool


class Ruling(Marked):
    table: str
    result: Result


_ON_AN_ENTRANT = {
    "let-in": Register.let_in,
    "release": Register.release,
    "keep": Register.keep,
    "move": Register.move,
    "turn-away": Register.remove,
}


async def _organised(tournament_id: str, caller: Calling) -> Tournament:
    return await caller.arcade.tournaments.organised(tournament_id, caller.player)


Organised = Annotated[Tournament, Depends(_organised)]


@router.post("")
async def create_tournament(
    new: NewTournament, caller: Calling, response: Response
) -> dict[str, str]:
    title = _checked_title(new.title)
    plan = Plan(title, new.game, new.options, new.clock, new.system, new.rounds, new.automatic)
    tournament = await caller.arcade.tournaments.create(caller.player, caller.address, plan)
    caller.remember(response)
    return {"id": tournament.id, "code": tournament.code}


@router.api_route("/{tournament_id}/organiser", methods=READ)
async def organiser_page(tournament: Organised, caller: Calling) -> HTMLResponse:
    return tournament_page(caller, "tournaments/organiser.html", tournament)


@router.post("/{tournament_id}/entrants")
async def add_entrant(tournament: Organised, named: Named, caller: Calling) -> Response:
    name = unreserved_name(named.name, caller.site.languages)
    return await _change(caller, tournament, lambda t: register(t).add(name))


@router.post("/{tournament_id}/entrants/{number}/rename")
async def rename(tournament: Organised, number: int, new: NewName, caller: Calling) -> Response:
    name = unreserved_name(new.name, caller.site.languages)

    def change(current: Tournament) -> None:
        marks.check(new.mark, marks.of_entrant(current.entrant(number)))
        register(current).rename(number, name)

    return await _change(caller, tournament, change)


@router.get("/{tournament_id}/entrants/{number}/removal")
async def get_removal(tournament: Organised, number: int) -> Response:
    """What the page must say before it removes this player."""
    removal = rounds.removal(tournament, number)
    entrant = tournament.entrant(number)
    mark = marks.of_entrant(entrant, removal)
    return fresh({**removal._asdict(), "name": entrant.name, "mark": mark})


@router.post("/{tournament_id}/entrants/{number}/remove")
async def remove(tournament: Organised, number: int, seen: Marked, caller: Calling) -> Response:
    def change(current: Tournament) -> None:
        entrant = current.entrant(number)
        marks.check(seen.mark, marks.of_entrant(entrant, rounds.removal(current, number)))
        register(current).remove(number)

    return await _change(caller, tournament, change)


@router.post("/{tournament_id}/entrants/{number}/{action}")
async def change_entrant(
    tournament: Organised, number: int, action: str, seen: Marked, caller: Calling
) -> Response:
    if action not in _ON_AN_ENTRANT:
        raise HTTPException(404)

    def change(current: Tournament) -> None:
        marks.check(seen.mark, marks.of_entrant(current.entrant(number)))
        _ON_AN_ENTRANT[action](register(current), number)

    return await _change(caller, tournament, change)


@router.post("/{tournament_id}/title")
async def set_title(tournament: Organised, new: NewTitle, caller: Calling) -> Response:
    title = _checked_title(new.title)

    def change(current: Tournament) -> None:
        marks.check(new.mark, marks.of_title(current))
        current.plan.title = title

    return await _change(caller, tournament, change)


@router.post("/{tournament_id}/rounds")
async def start_round(tournament: Organised, new: NewRound, caller: Calling) -> Response:
    def change(current: Tournament) -> None:
        if new.number > len(current.rounds):
            marks.check(new.mark, marks.of_stage(current))
        rounds.start_round(current, new.number, CHANCE)

    return await _change(caller, tournament, change)


@router.post("/{tournament_id}/pace")
async def set_pace(tournament: Organised, pace: Pace, caller: Calling) -> Response:
    return await _change(caller, tournament, partial(rounds.set_pace, automatic=pace.automatic))


@router.post("/{tournament_id}/results")
async def rule(tournament: Organised, ruling: Ruling, caller: Calling) -> Response:
    def change(current: Tournament) -> None:
        board = current.board(ruling.table)
        if board.result != ruling.result:
            marks.check(ruling.mark, marks.of_board(board))
        rounds.rule(current, ruling.table, ruling.result)

    return await _change(caller, tournament, change)


@router.post("/{tournament_id}/finish")
async def finish(tournament: Organised, seen: Marked, caller: Calling) -> Response:
    def change(current: Tournament) -> None:
        if not current.over:
            marks.check(seen.mark, marks.of_stage(current))
            rounds.finish(current)

    return await _change(caller, tournament, change)


@router.post("/{tournament_id}/delete")
async def delete(tournament: Organised, seen: Marked, caller: Calling) -> dict[str, str]:
    marks.check(seen.mark, marks.of_stage(tournament))
    await caller.arcade.tournaments.delete(tournament.id)
    return {}


@router.get("/{tournament_id}/{sheet}.csv")
async def get_sheet(
    tournament: Organised, sheet: Literal["standings", "games"], caller: Calling
) -> Response:
    rows = {"standings": spreadsheets.standings_rows, "games": spreadsheets.games_rows}[sheet]
    text = spreadsheets.written(rows(tournament), caller.language)
    return _download(text, "text/csv", f"{tournament.code}-{sheet}.csv")


@router.get("/{tournament_id}/games.pgn")
async def get_records(tournament: Organised, caller: Calling) -> Response:
    await caller.arcade.limiter.spend("pictures", caller.address)
    text = await caller.arcade.tournaments.games.records(tournament)
    return _download(text, "text/plain", f"{tournament.code}-games.pgn")


def _checked_title(typed: str) -> str:
    """A tournament with no title goes by its game's."""
    return typed.strip() and checked_name(typed, LONGEST_TITLE)


async def _change(caller: Caller, tournament: Tournament, change: Change) -> Response:
    return news(caller, await caller.arcade.tournaments.change(tournament.id, change))


def _download(content: str | bytes, kind: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(content, media_type=kind, headers=headers)
