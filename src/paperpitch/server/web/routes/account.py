"""The caller's own page, and its forms."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse, StreamingResponse

from paperpitch.i18n.message import Message
from paperpitch.server.services.players import chips, names, passwords
from paperpitch.server.services.players.account_deletion import Losses
from paperpitch.server.services.players.accounts import no_account
from paperpitch.server.services.players.identities import key_of
from paperpitch.server.services.players.names import checked_name
from paperpitch.server.services.players.reserved import unreserved_name
from paperpitch.server.tables.refusal import Forbidden, Refused
from paperpitch.server.web.caller import Anybody, Caller, Calling, EvenIfBanned, check_not_banned
from paperpitch.server.web.models import Input
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._notifications import push_for
from paperpitch.server.web.routes._people import Before, about

router = APIRouter(prefix="/account", include_in_schema=False)

_RECENT_GAMES = 5


class Named(Input):
    name: str


class Credentials(Named):
    password: str


class SignIn(Credentials):
    bring: bool = False
    """Whether the guest's games and other work go to the account."""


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
        *(holder for table in running for holder in (*table.seats, table.invited)),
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
        on_offer=await _on_offer(caller),
        explains_sign_out=True,
        push=await push_for(caller),
        **await about(caller, met, [*(t.id for t in running), *(g.table_id for g in finished)]),
    )


@router.api_route("/games", methods=READ)
async def history_page(caller: Calling, before: Before = None) -> HTMLResponse:
    history = await caller.arcade.players.profiles.finished(caller.player, True, before)
    context = await about(
        caller, (game.opponent for game in history.games), [g.table_id for g in history.games]
    )
    return page(
        caller, "players/history.html", title=Message("My games"), history=history, **context
    )


@router.get("/export")
async def export(caller: Calling) -> Response:
    caller.check_known()
    await caller.arcade.limiter.spend("exports", caller.address)
    kept = await caller.arcade.players.deletion.export(caller.person)
    return JSONResponse(kept, headers=_download("paperpitch-player.json"))


@router.get("/records")
async def records(caller: Calling) -> Response:
    caller.check_known()
    await caller.arcade.limiter.spend("exports", caller.address)
    games = caller.arcade.players.deletion.records(caller.player)
    return StreamingResponse(games, media_type="text/plain", headers=_download("paperpitch.pgn"))


@router.post("/check")
async def check(caller: Calling) -> Response:
    """Is refused to a page whose viewer is signed out or banned."""
    return _done(caller)


@router.post("/name")
async def rename(given: Named, caller: Calling) -> Response:
    await caller.arcade.limiter.spend("renames", caller.player)
    name = unreserved_name(given.name, caller.site.languages, caller.person.kind == "bot")
    await caller.arcade.players.rename(caller.player, name)
    return _done(caller)


@router.post("/sign-up")
async def sign_up(given: Credentials, caller: Calling) -> Response:
    await caller.arcade.limiter.spend("logins", caller.address)
    await caller.arcade.limiter.spend("accounts", caller.address)
    accounts = caller.arcade.players.accounts
    name = unreserved_name(given.name, caller.site.languages)
    token = await accounts.sign_up(caller.player, name, given.password)
    return await _signed_in(caller, caller.player, token)


@router.post("/sign-in")
async def sign_in(given: SignIn, caller: Anybody) -> Response:
    check_not_banned(caller)
    await caller.arcade.limiter.spend("logins", caller.address)
    players = caller.arcade.players
    account, token = await players.accounts.sign_in(checked_name(given.name), given.password)
    response = await _signed_in(caller, account.id, token)
    if caller.person.kind == "guest":
        brings = given.bring and not (caller.signed_out or account.banned)
        if brings and await players.guest_merge.bring(caller.player, account.id):
            caller.forget_former_guest(response)
        else:
            caller.set_guest_aside(response)
    return response


@router.post("/bring")
async def bring(caller: Calling) -> Response:
    """For what was left behind at the sign-in."""
    if caller.person.kind != "account":
        raise no_account()
    guest = await caller.former_guest()
    if guest is None:
        raise Refused("no-player", Message("this browser has no guest's games to bring"))
    response = _done(caller)
    if await caller.arcade.players.guest_merge.bring(guest.id, caller.player):
        caller.forget_former_guest(response)
    return response


@router.post("/sign-out")
async def sign_out(caller: Anybody) -> Response:
    # A guest has a session too, in a browser that they have continued in.
    if caller.person.kind != "bot" and caller.key != caller.player:
        await caller.arcade.notifications.unsubscribe(caller.key)
        await caller.arcade.players.accounts.sign_out(caller.player, caller.key)
        await caller.become_guest()
    return _done(caller)


@router.post("/password")
async def change_password(given: NewPassword, caller: Calling) -> Response:
    await caller.arcade.limiter.spend("logins", caller.address)
    accounts = caller.arcade.players.accounts
    token = await accounts.change_password(caller.player, given.password, given.new)
    return await _signed_in(caller, caller.player, token)


@router.post("/top-up")
async def top_up(caller: Calling) -> Response:
    await caller.arcade.players.top_up(caller.player)
    return _done(caller)


@router.get("/delete")
async def deletion_losses(caller: EvenIfBanned) -> Response:
    caller.check_known()
    return _listed(caller, await caller.arcade.players.deletion.losses(caller.player))


@router.post("/delete")
async def delete(given: Proof, caller: EvenIfBanned) -> Response:
    caller.check_known()
    await caller.arcade.limiter.spend("logins", caller.address)
    if caller.person.kind == "bot":
        raise Forbidden("not-allowed", Message("only its owner can delete a bot"))
    if caller.person.kind == "account":
        if not given.password:
            # A guest's page has no such field, and its guest may have signed up in another tab.
            cause = Message("deleting an account needs its password, so reload this page")
            raise Refused("wrong-password", cause)
        await caller.arcade.players.accounts.proven(caller.player, given.password)
    await caller.arcade.players.deletion.delete(caller.player)
    await caller.become_guest()
    return _done(caller)


@router.post("/bots")
async def make_bot(given: Named, caller: Calling) -> dict[str, str]:
    await caller.arcade.limiter.spend("accounts", caller.address)
    name = unreserved_name(given.name, caller.site.languages, is_bot=True)
    return {"token": await caller.arcade.players.bots.make(caller.player, name)}


@router.post("/bots/token")
async def replace_token(given: Named, caller: Calling) -> dict[str, str]:
    bots = caller.arcade.players.bots
    return {"token": await bots.replace_token(caller.player, checked_name(given.name))}


@router.get("/bots/delete")
async def bot_deletion_losses(name: str, caller: EvenIfBanned) -> Response:
    bot = await caller.arcade.players.bots.owned(caller.player, checked_name(name))
    return _listed(caller, await caller.arcade.players.deletion.losses(bot.id))


@router.post("/bots/delete")
async def delete_bot(given: Named, caller: EvenIfBanned) -> Response:
    bot = await caller.arcade.players.bots.owned(caller.player, checked_name(given.name))
    await caller.arcade.players.deletion.delete(bot.id)
    return _done(caller)


async def _on_offer(caller: Caller) -> list[Message]:
    """What a guest could bring to an account, or what this account's browser has left behind."""
    bringing = caller.arcade.players.guest_merge
    if caller.person.kind == "guest":
        return await bringing.on_offer(caller.player)
    guest = await caller.former_guest()
    return await bringing.on_offer(guest.id, caller.player) if guest else []


def _listed(caller: Caller, losses: Losses) -> Response:
    gettext = caller.language.translations.gettext
    lists = {
        kind: [line.translated(gettext) for line in lines]
        for kind, lines in losses._asdict().items()
    }
    return JSONResponse(lists, headers={"Cache-Control": "no-store"})


async def _signed_in(caller: Caller, player: str, token: str) -> Response:
    await caller.arcade.notifications.follow(caller.key, player=player, session=key_of(token))
    return _done(caller, token)


def _done(caller: Caller, token: str | None = None) -> Response:
    response = JSONResponse({})
    caller.remember(response, token)
    return response


def _download(file: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{file}"', "Cache-Control": "no-store"}
