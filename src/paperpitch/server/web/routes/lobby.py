"""The lobby's page, and quick pairing."""

import time
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from paperpitch.i18n.message import Message
from paperpitch.rules import game_named
from paperpitch.server.services.players import names
from paperpitch.server.services.players.pairing import SeekTerms
from paperpitch.server.tables.clock import DEFAULT
from paperpitch.server.tables.terms import Terms, check_terms
from paperpitch.server.web.caller import Caller, Calling
from paperpitch.server.web.models import Input
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._people import about

router = APIRouter(prefix="/lobby", include_in_schema=False)

# Few, so that those who wait are not spread thin.
_CLOCKS = (DEFAULT, "3+2", "10+5")


class Seek(Input):
    game: str
    rated: bool = False
    clock: str = DEFAULT


class Stop(Input):
    since: float | None = None


@router.api_route("", methods=READ)
async def lobby_page(caller: Calling) -> HTMLResponse:
    context = await _notices(caller)
    own = {"title": Message("Lobby"), "clocks": _CLOCKS, "longest_name": names.LONGEST}
    return page(caller, "players/lobby.html", 200, **own, **context)


@router.get("/notices")
async def notices(caller: Calling) -> HTMLResponse:
    """The parts of the page that change."""
    response = page(caller, "players/notices.html", 200, **await _notices(caller))
    # Another tab may have signed in since this was asked for.
    del response.headers["Set-Cookie"]
    return response


@router.post("/seek")
async def seek(wanted: Seek, caller: Calling, response: Response) -> dict[str, Any]:
    pool = SeekTerms(game_named(wanted.game).name, wanted.clock, wanted.rated)
    check_terms(Terms(pool.clock, pool.rated))
    await caller.arcade.limiter.spend("tables", caller.address)
    caller.remember(response)
    return (await caller.arcade.players.pairing.seek(caller.person, pool, time.time()))._asdict()


@router.post("/seek/renew")
async def renew_seek(caller: Calling) -> dict[str, Any]:
    return (await caller.arcade.players.pairing.renew(caller.player, time.time()))._asdict()


@router.post("/seek/cancel")
async def cancel_seek(caller: Calling, stop: Stop | None = None) -> dict[str, Any]:
    caller.arcade.settings.require("lobby")
    since = stop.since if stop else None
    return (await caller.arcade.players.pairing.cancel(caller.player, since))._asdict()


async def _notices(caller: Caller) -> dict[str, object]:
    players = caller.arcade.players
    notices = await players.lobby.notices()
    running = await players.profiles.running(caller.player)
    bots = await players.online_bots.online(time.time())
    tables = [*running, *(listing.table for listing in (*notices.waiting, *notices.live))]
    ids = [holder for table in tables for holder in (table.host, table.invited, *table.seats)]
    ids += [*(seek.player for seek in notices.seeks), *(bot.person.id for bot in bots)]
    return {"notices": notices, "running": running, "bots": bots, **await about(caller, ids)}
