"""Going on in another browser. Opening a link spends nothing, since chat apps open every link."""

from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import Field

from paperpitch.i18n.message import Message
from paperpitch.server.services.players import transfers
from paperpitch.server.services.players.identities import key_of
from paperpitch.server.tables.refusal import Forbidden
from paperpitch.server.web.caller import Anybody, Calling, check_not_banned
from paperpitch.server.web.models import Input
from paperpitch.server.web.qr_codes import qr_code
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ

router = APIRouter(prefix="/continue", include_in_schema=False)

_TITLE = Message("Continue elsewhere")


class Wanted(Input):
    path: Annotated[str, Field(pattern=r"^/(t/[0-9a-z]{1,32})?$")] = "/"


class Code(Input):
    code: Annotated[str, Field(max_length=300)]


@router.api_route("", methods=READ)
async def start_page(caller: Calling) -> HTMLResponse:
    return page(caller, "players/continue.html", title=_TITLE)


@router.api_route("/{code}", methods=READ)
async def link_page(code: str, caller: Calling) -> HTMLResponse:
    """Its maker sees the link at its own address, so a chat app's "Open in browser" carries it."""
    transfer = await caller.arcade.players.transfers.made_by(caller.key, code)
    if transfer is None:
        return page(caller, "players/continue-here.html", title=Message("Continue here"), code=code)
    origin = caller.site.addresses.for_invitation(caller.connection.url)
    link = f"{origin.url}/continue/{code}"
    return page(
        caller,
        "players/continue-link.html",
        title=_TITLE,
        code=code,
        link=link,
        back=transfer.path,
        minutes=transfers.MINUTES,
        qr_code=None if origin.reach == "computer" else qr_code(link),
    )


@router.post("/links")
async def make_link(wanted: Wanted, caller: Calling) -> dict[str, str]:
    caller.check_known()
    await caller.arcade.limiter.spend("transfers", caller.player)
    if caller.person.kind == "bot":
        raise Forbidden("not-allowed", Message("a bot has its token, and needs no link"))
    code = await caller.arcade.players.transfers.issue(caller.player, caller.key, wanted.path)
    return {"next": f"/continue/{code}"}


@router.post("")
async def redeem(given: Code, caller: Anybody) -> Response:
    check_not_banned(caller)
    await caller.arcade.limiter.spend("logins", caller.address)
    arrival = await caller.arcade.players.transfers.redeem(given.code, caller.person)
    response = JSONResponse({"next": arrival.path})
    caller.remember(response, arrival.token)
    if arrival.token:
        await caller.arcade.notifications.follow(
            caller.key, player=arrival.player, session=key_of(arrival.token)
        )
        if await caller.arcade.players.guest_merge.on_offer(caller.player):
            caller.set_guest_aside(response)
    return response
