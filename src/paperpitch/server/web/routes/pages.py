"""The arcade's pages, and the small requests that they make. None is part of the public API."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Request
from fastapi.responses import HTMLResponse

from paperpitch import registry
from paperpitch.extras import extras_of
from paperpitch.server.services import chat
from paperpitch.server.tables.table import REASONS
from paperpitch.server.tables.terms import HIGHEST_STAKE
from paperpitch.server.tables.view import full_view, steps_view, time_view
from paperpitch.server.web.caller import COOKIE, Calling
from paperpitch.server.web.previews import news_of
from paperpitch.server.web.qr_codes import qr_code
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._free_board import game_or_404
from paperpitch.server.web.routes._people import about

router = APIRouter(include_in_schema=False)

JsonObject = Annotated[dict[str, Any], Body()]


@router.api_route("/", methods=READ)
async def front_page(caller: Calling) -> HTMLResponse:
    returning = COOKIE in caller.connection.cookies
    running = await caller.arcade.players.profiles.running(caller.player) if returning else []
    holders = [holder for table in running for holder in table.seats]
    context = await about(caller, holders)
    return page(caller, "front.html", running=running, **context)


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
    invites = table.status == "waiting" and table.host == caller.player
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
        qr_code=qr_code(link) if invites and origin.reach != "computer" else None,
    )


@router.api_route("/games/{name}", methods=READ)
async def new_table_page(
    name: str, caller: Calling, opponent: str = "computer", listed: str = ""
) -> HTMLResponse:
    game = game_or_404(name)
    values = game.new({}).options
    terms = {"opponent": opponent, "listed": listed, "highest_stake": HIGHEST_STAKE}
    return page(caller, "new.html", 200, game=game, values=values, **terms)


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
