"""The people whom the caller has played, their challenges, and blocking them."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from paperpitch.i18n.message import Message
from paperpitch.server.store.players import Person
from paperpitch.server.web import models
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._people import about

router = APIRouter()

_GAMES_LOOKED_AT = 500


@router.api_route("/people", methods=READ, include_in_schema=False)
async def people_page(caller: Calling) -> HTMLResponse:
    challenges = caller.arcade.players.challenges
    received = await challenges.received(caller.player)
    blocked = await challenges.blocked(caller.player)
    ids = [row.blocked for row in blocked]
    rivals = await challenges.rivals(caller.player, _GAMES_LOOKED_AT)
    return page(
        caller,
        "players/people.html",
        title=Message("People you have played"),
        received=received,
        blocked=blocked,
        rivals=[rival for rival in rivals if rival.person.id not in ids],
        **await about(caller, [*ids, *(row.sender for row in received)]),
    )


@router.get(
    "/api/challenges",
    response_model=list[models.Challenge],
    responses={"4XX": {"model": models.Problem}, 503: {"model": models.Problem}},
)
async def list_challenges(caller: Calling) -> list[dict[str, Any]]:
    """The challenges that wait for the caller's answer, oldest first."""
    return [
        {
            "table": row.table_id,
            "game": row.game,
            "name": row.name,
            "mark": caller.mark_of(Person(row.sender, row.name, row.kind or "guest")),
        }
        for row in await caller.arcade.players.challenges.received(caller.player)
    ]


@router.post("/people/block", include_in_schema=False)
async def block(given: models.ByTable, caller: Calling) -> dict[str, str]:
    await caller.arcade.players.challenges.block(caller.player, given.table)
    return {}


@router.post("/people/unblock", include_in_schema=False)
async def unblock(given: models.ByTable, caller: Calling) -> dict[str, str]:
    await caller.arcade.players.challenges.unblock(caller.player, given.table)
    return {}
