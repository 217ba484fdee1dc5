"""Tournaments' pages, and what players ask of them. docs/tournaments.md describes them."""

import time
from datetime import date
from typing import Any

import orjson
from babel.dates import format_date
from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from paperpitch import registry
from paperpitch.server.services.players.reserved import unreserved_name
from paperpitch.server.services.tournaments import register
from paperpitch.server.services.tournaments.scheduler import Change
from paperpitch.server.store.tournaments import Stored
from paperpitch.server.tables.clock import clock_named
from paperpitch.server.tournaments.tournament import (
    LONGEST_TITLE,
    MOST_PLAYERS,
    MOST_SWISS_ROUNDS,
    Tournament,
)
from paperpitch.server.web.caller import Caller, Calling
from paperpitch.server.web.models import Input
from paperpitch.server.web.qr_codes import qr_code
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ

router = APIRouter(include_in_schema=False)


class Named(Input):
    name: str


@router.api_route("/events", methods=READ)
async def tournaments_page(caller: Calling, code: str | None = None) -> Response:
    tournaments = caller.arcade.tournaments
    if code and (found := await tournaments.with_code(code, caller.address)):
        return RedirectResponse(f"/events/{found.id}", 303)
    return page(
        caller,
        "tournaments/front.html",
        404 if code else 200,
        code=(code or "")[:12],
        games={name: registry.rules(name) for name in registry.names()},
        day=lambda at: format_date(date.fromtimestamp(at), "long", caller.language.locale),
        own=await tournaments.of_player(caller.player),
    )


@router.api_route("/e", methods=READ)
async def short_link_without_its_code() -> RedirectResponse:
    return RedirectResponse("/events", 303)


@router.api_route("/e/{code}", methods=READ)
async def short_link(code: str, caller: Calling) -> Response:
    return await tournaments_page(caller, code)


@router.api_route("/events/new/{name}", methods=READ)
async def new_tournament_page(name: str, caller: Calling) -> HTMLResponse:
    if name not in registry.names():
        raise HTTPException(404)
    game = registry.rules(name)
    limits = {
        "most_rounds": MOST_SWISS_ROUNDS,
        "most_players": MOST_PLAYERS,
        "longest_title": LONGEST_TITLE,
    }
    return page(caller, "tournaments/new.html", game=game, values=game.new({}).options, **limits)


@router.api_route("/events/{tournament_id}", methods=READ)
async def player_page(tournament_id: str, caller: Calling) -> HTMLResponse:
    _, tournament = await caller.arcade.tournaments.load(tournament_id)
    return tournament_page(caller, "tournaments/player.html", tournament)


@router.api_route("/events/{tournament_id}/projector", methods=READ)
async def projector_page(tournament_id: str, caller: Calling) -> HTMLResponse:
    _, tournament = await caller.arcade.tournaments.load(tournament_id)
    return tournament_page(caller, "tournaments/projector.html", tournament)


@router.get("/events/{tournament_id}/news")
async def get_news(tournament_id: str, caller: Calling, seen: int = 0, table: str = "") -> Response:
    """Pages ask every second or two, which needs no mending after a restart or a phone's sleep."""
    tournaments = caller.arcade.tournaments
    if (version := await tournaments.version(tournament_id)) == seen:
        return fresh({"version": seen, "now": time.time()})
    version, view = await tournaments.current_view(tournament_id, version)
    return _news(version, view.for_player(caller.player, table))


@router.get("/events/{tournament_id}/boards")
async def get_boards(tournament_id: str, caller: Calling, seen: str = "") -> Response:
    tournaments = caller.arcade.tournaments
    _, tournament = await tournaments.load(tournament_id)
    return fresh(await tournaments.games.pictures(tournament, seen.split(",")))


@router.post("/events/{tournament_id}/join")
async def join(tournament_id: str, named: Named, caller: Calling) -> Response:
    name = unreserved_name(named.name, caller.site.languages)
    return await _enter(caller, tournament_id, lambda t: register(t).join(caller.player, name))


@router.post("/events/{tournament_id}/claim")
async def claim(tournament_id: str, named: Named, caller: Calling) -> Response:
    name = unreserved_name(named.name, caller.site.languages)
    return await _enter(caller, tournament_id, lambda t: register(t).claim(caller.player, name))


@router.post("/events/{tournament_id}/give-back")
async def give_back(tournament_id: str, caller: Calling) -> Response:
    stored = await caller.arcade.tournaments.change(
        tournament_id, lambda t: register(t).give_back(caller.player)
    )
    return news(caller, stored)


@router.post("/events/{tournament_id}/leave")
async def leave(tournament_id: str, caller: Calling) -> Response:
    stored = await caller.arcade.tournaments.change(
        tournament_id, lambda t: register(t).leave(caller.player)
    )
    return news(caller, stored)


async def _enter(caller: Caller, tournament_id: str, change: Change) -> Response:
    await caller.arcade.limiter.spend("renames", caller.player)
    response = news(caller, await caller.arcade.tournaments.change(tournament_id, change))
    caller.remember(response)
    return response


def tournament_page(caller: Caller, template: str, tournament: Tournament) -> HTMLResponse:
    origin = caller.site.addresses.for_invitation(caller.connection.url)
    link = f"{origin.url}/e/{tournament.code}"
    game = registry.rules(tournament.plan.game)
    return page(
        caller,
        template,
        tournament=tournament,
        game=game,
        title=tournament.plan.title or game.title,
        clock=clock_named(tournament.plan.clock),
        longest_title=LONGEST_TITLE,
        link=link,
        reach=origin.reach,
        qr_code=lambda: qr_code(link),
    )


def news(caller: Caller, stored: Stored) -> Response:
    return _news(
        stored.version, caller.arcade.tournaments.view_of(stored).for_player(caller.player)
    )


def _news(version: int, view: dict[str, Any]) -> Response:
    return fresh({"version": version, "now": time.time(), **view})


def fresh(body: Any) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(orjson.dumps(body), headers=headers, media_type="application/json")
