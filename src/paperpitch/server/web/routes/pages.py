"""The arcade's pages, and the small requests that they make. None is part of the public API."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Request
from fastapi.responses import HTMLResponse

from paperpitch import registry
from paperpitch.bots.levels import name_of, rating_of
from paperpitch.bots.people import people_of
from paperpitch.extras import extras_of
from paperpitch.rules import starting_at
from paperpitch.server.services import chat
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.table import REASONS
from paperpitch.server.tables.terms import HIGHEST_STAKE
from paperpitch.server.tables.view import full_view, steps_view, time_view
from paperpitch.server.web.caller import COOKIE, Calling
from paperpitch.server.web.previews import news_of
from paperpitch.server.web.qr_codes import qr_code
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._free_board import game_or_404
from paperpitch.server.web.routes._notifications import push_for
from paperpitch.server.web.routes._people import Before, about

router = APIRouter(include_in_schema=False)

_GAMES_LOOKED_AT = 20

JsonObject = Annotated[dict[str, Any], Body()]


@router.api_route("/", methods=READ)
async def front_page(caller: Calling) -> HTMLResponse:
    returning = COOKIE in caller.connection.cookies
    players = caller.arcade.players
    running = await players.profiles.running(caller.player) if returning else []
    received = await players.challenges.received(caller.player) if returning else []
    rivals = await players.challenges.rivals(caller.player, _GAMES_LOOKED_AT) if returning else []
    holders = [holder for table in running for holder in (*table.seats, table.invited)]
    context = await about(caller, [*holders, *(row.sender for row in received)])
    return page(caller, "front.html", running=running, received=received, rivals=rivals, **context)


@router.api_route("/t/{table_id}", methods=READ)
async def table_page(table_id: str, caller: Calling) -> HTMLResponse:
    table = await caller.arcade.play.look(table_id, caller.player, away=True)
    gettext = caller.language.translations.gettext
    origin = caller.site.addresses.for_invitation(caller.connection.url)
    link = f"{origin.url}/t/{table.id}"
    start = {
        "table": full_view(table, caller.player),
        "time": time_view(table, await caller.arcade.play.uptime.moment()),
        "steps": steps_view(table),
        "sides": [side.translated(gettext) for side in table.game.sides],
        "reasons": {k: v.translated(gettext) for k, v in {**table.game.reasons, **REASONS}.items()},
    }
    invites = table.status == "waiting" and table.host == caller.player and not table.invited
    invited = table.invited if table.host == caller.player else None
    may_sit = table.status == "waiting" or (
        table.status == "playing" and caller.player in table.seats
    )
    wants_push = may_sit and not (table.has_computer or table.one_screen)
    return page(
        caller,
        "table.html",
        game=table.game,
        table=table,
        start=start,
        news=news_of(table),
        longest_line=chat.LONGEST,
        link=link,
        reach=origin.reach,
        invited=invited and (await caller.arcade.players.names([invited]))[invited],
        push=await push_for(caller) if wants_push else None,
        qr_code=qr_code(link) if invites and origin.reach != "computer" else None,
    )


@router.api_route("/games/{name}", methods=READ)
async def new_table_page(
    name: str,
    caller: Calling,
    opponent: str = "computer",
    listed: str = "",
    player: str | None = None,
    met: Before = None,
    position: str | None = None,
) -> HTMLResponse:
    """It sets up a challenge if it is given an account's name, or a table at which two have met."""
    game = game_or_404(name)
    state = starting_at(name, {}, position)
    set_up = {"values": state.options, "set_up": state if position else None}
    terms = {"opponent": opponent, "listed": listed, "highest_stake": HIGHEST_STAKE}
    like_people = people_of(name, state.options if position else None)
    is_offered = opponent in COMPUTERS and (like_people or not rating_of(opponent))
    computers = {
        "chosen": opponent if is_offered else "level2",
        "like_people": like_people,
        "level_ratings": {
            name_of(level): one for level, one in registry.bots(name).RATINGS.items()
        },
    }
    rival = results = None
    if player is not None or met:
        challenges = caller.arcade.players.challenges
        rival = await challenges.receiver(caller.player, player, met)
        results = (await challenges.results(caller.player, [rival.id]))[rival.id]
    named = {"name": player} if player is not None else {"table": met}
    challenge = {"rival": rival, "results": results, "challenge": named, **await about(caller, [])}
    return page(caller, "new.html", 200, game=game, **set_up, **terms, **computers, **challenge)


@router.post("/games/{name}/preview")
async def preview(name: str, options: JsonObject, caller: Calling) -> dict[str, Any]:
    """What the chosen options come to, since a default may depend on the others."""
    await caller.arcade.limiter.spend("analysis", caller.address)
    state = game_or_404(name).new(options)
    return {"options": dict(state.options), "picture": state._repr_svg_()}


@router.api_route("/games/{name}/rules", methods=READ)
async def rule_page(name: str, caller: Calling) -> HTMLResponse:
    game = game_or_404(name)
    template = f"games/{name}/rules.html" if registry.manifest(name).templates else "rules.html"
    return page(caller, template, game=game, values=game.new({}).options)


@router.api_route("/games/{name}/{extra}", methods=READ)
async def extra_page(name: str, extra: str, caller: Calling) -> HTMLResponse:
    game = game_or_404(name)
    if extra not in (pages := extras_of(name).pages):
        raise HTTPException(404)
    return page(caller, f"games/{name}/{extra}.html", game=game, title=pages[extra])


@router.post("/games/{name}/compute/{computation}")
async def compute(
    name: str, computation: str, given: JsonObject, caller: Calling
) -> dict[str, Any]:
    function = extras_of(game_or_404(name).name).computations.get(computation)
    if function is None:
        raise HTTPException(404)
    await caller.arcade.limiter.spend("analysis", caller.address)
    return await caller.arcade.workers.compute(name, function, given)


@router.api_route("/docs", methods=READ)
async def api_page(request: Request, caller: Calling) -> HTMLResponse:
    """FastAPI's own page would load Swagger UI from another site."""
    return page(caller, "api.html", spec=request.app.openapi())
