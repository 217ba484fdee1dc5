"""The caller's own page, and its forms."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse, StreamingResponse

from paperpitch.i18n.message import Message
from paperpitch.services.players import chips, names, passwords
from paperpitch.services.players.identities import new_token
from paperpitch.services.players.names import checked_name
from paperpitch.tables.refusal import Refused
from paperpitch.web.caller import Caller, Calling, Leaving
from paperpitch.web.models import Input
from paperpitch.web.rendering import page
from paperpitch.web.routes import READ
from paperpitch.web.routes._people import Before, about

router = APIRouter(prefix="/account", include_in_schema=False)

_RECENT_GAMES = 5


class Named(Input):
    name: str


class Credentials(Named):
    password: str


class Proof(Input):
    password: str = ""


class NewPassword(Input):
    password: str
    new: str


@router.api_route("", methods=READ)
async def account_page(caller: Calling) -> HTMLResponse:
    players = caller.arcade.players
    running = await players.profiles.running(caller.player)
    finished = (await players.profiles.finished(caller.player, private=True)).games[:_RECENT_GAMES]
    met = [
        *(holder for table in running for holder in table.seats),
        *(g.opponent for g in finished),
    ]
    return page(
        caller,
        "players/account.html",
        title=Message("Your page"),
        running=running,
        finished=finished,
        purse=await players.profiles.purse(caller.player),
        bots=await players.bots.of(caller.player),
        longest_name=names.LONGEST,
        shortest_password=passwords.SHORTEST,
        welcome=chips.WELCOME,
        topped_up=chips.TOPPED_UP,
        **await about(caller, met),
    )


@router.api_route("/games", methods=READ)
async def history_page(caller: Calling, before: Before = None) -> HTMLResponse:
    history = await caller.arcade.players.profiles.finished(caller.player, True, before)
    context = await about(caller, (game.opponent for game in history.games))
    return page(
        caller, "players/history.html", title=Message("My games"), history=history, **context
    )


@router.get("/export")
async def export(caller: Calling) -> Response:
    await caller.arcade.guards.spend("exports", caller.address)
    kept = await caller.arcade.players.leaving.export(caller.person)
    return JSONResponse(kept, headers=_download("paperpitch-player.json"))


@router.get("/records")
async def records(caller: Calling) -> Response:
    await caller.arcade.guards.spend("exports", caller.address)
    games = caller.arcade.players.leaving.records(caller.player)
    return StreamingResponse(games, media_type="text/plain", headers=_download("paperpitch.pgn"))


@router.post("/name")
async def rename(given: Named, caller: Calling) -> Response:
    await caller.arcade.guards.spend("renames", caller.player)
    await caller.arcade.players.rename(caller.player, checked_name(given.name))
    return _done(caller)


@router.post("/sign-up")
async def sign_up(given: Credentials, caller: Calling) -> Response:
    await caller.arcade.guards.spend("logins", caller.address)
    await caller.arcade.guards.spend("accounts", caller.address)
    accounts = caller.arcade.players.accounts
    return _done(
        caller, await accounts.sign_up(caller.player, checked_name(given.name), given.password)
    )


@router.post("/sign-in")
async def sign_in(given: Credentials, caller: Calling) -> Response:
    await caller.arcade.guards.spend("logins", caller.address)
    accounts = caller.arcade.players.accounts
    return _done(caller, await accounts.sign_in(checked_name(given.name), given.password))


@router.post("/sign-out")
async def sign_out(caller: Leaving) -> Response:
    if caller.person.kind == "account":
        await caller.arcade.players.accounts.sign_out(caller.player, caller.key)
        return _done(caller, new_token())
    return _done(caller)


@router.post("/password")
async def change_password(given: NewPassword, caller: Calling) -> Response:
    await caller.arcade.guards.spend("logins", caller.address)
    accounts = caller.arcade.players.accounts
    return _done(caller, await accounts.change_password(caller.player, given.password, given.new))


@router.post("/top-up")
async def top_up(caller: Calling) -> Response:
    await caller.arcade.players.top_up(caller.player)
    return _done(caller)


@router.post("/delete")
async def delete(given: Proof, caller: Leaving) -> Response:
    await caller.arcade.guards.spend("logins", caller.address)
    if caller.person.kind == "bot":
        raise Refused("not-allowed", Message("only its owner can delete a bot"), 403)
    if caller.person.kind == "account":
        await caller.arcade.players.accounts.proven(caller.player, given.password)
    await caller.arcade.players.leaving.delete(caller.player)
    return _done(caller, new_token())


@router.post("/bots")
async def make_bot(given: Named, caller: Calling) -> dict[str, str]:
    await caller.arcade.guards.spend("accounts", caller.address)
    return {"token": await caller.arcade.players.bots.make(caller.player, checked_name(given.name))}


@router.post("/bots/token")
async def replace_token(given: Named, caller: Calling) -> dict[str, str]:
    bots = caller.arcade.players.bots
    return {"token": await bots.replace_token(caller.player, checked_name(given.name))}


@router.post("/bots/delete")
async def delete_bot(given: Named, caller: Leaving) -> Response:
    bot = await caller.arcade.players.bots.owned(caller.player, checked_name(given.name))
    await caller.arcade.players.leaving.delete(bot.id)
    return _done(caller)


def _done(caller: Caller, token: str | None = None) -> Response:
    response = JSONResponse({})
    caller.remember(response, token)
    return response


def _download(file: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{file}"', "Cache-Control": "no-store"}
