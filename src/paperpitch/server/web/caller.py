"""Who is asking, in what language, and of which arcade."""

import asyncio
import contextlib
import re
from dataclasses import dataclass
from typing import Annotated, Self, cast

from fastapi import Depends, Response, WebSocket, WebSocketException
from starlette.requests import HTTPConnection

from paperpitch.i18n.catalogue import Language, Languages
from paperpitch.i18n.message import Message
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.players import roster
from paperpitch.server.services.players.identities import key_of, new_token
from paperpitch.server.store.access import Unavailable
from paperpitch.server.store.players import COOKIE_SECONDS, Person
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.web.addresses import Addresses

COOKIE = "paperpitch_guest"
SIGNED_OUT = 4401
"""The code that a socket is closed with, once its caller is signed out or banned."""

_FORMER_COOKIE = "paperpitch_former_guest"
_SHORTEST_TOKEN = 32
# Apps that name themselves, and any web view of Android's.
_CHAT_APP = re.compile(
    r"FBA[NV]|FB_IAB|Instagram|\bLine/|MicroMessenger|Snapchat|musical_ly|Viber|; wv\)"
)

_ENDED = Message("you have been signed out")
_UNKNOWN = Message("this browser has no cookie from here, so nothing here is yours")
_REPLACED = Message("this browser has signed in as somebody else since this page was opened")
_BANNED = Message("the host has banned you from playing here")


@dataclass(frozen=True)
class Site:
    arcade: Arcade
    languages: Languages
    addresses: Addresses


class Caller:
    """A new guest, until `identify` has looked their token up."""

    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.site = cast(Site, connection.app.state.site)
        self.arcade = self.site.arcade
        self._token = new_token()
        self._is_owed_cookie = False
        self.person = Person(self.key)
        self.signed_out: Message | None = None
        """What to tell one whose cookie no longer stands for anybody."""

    @classmethod
    async def at_best(cls, connection: HTTPConnection) -> Self:
        """For an error's page, which must show even if the caller cannot be identified."""
        caller = cls(connection)
        with contextlib.suppress(Refused, Unavailable):
            await caller.identify()
        return caller

    @property
    def player(self) -> str:
        """The same from a guest's first visit on, wherever they later sign in."""
        return self.person.id

    @property
    def key(self) -> str:
        return key_of(self._token)

    @property
    def viewer(self) -> str:
        """What a page repeats in its requests, to say whom it was made for. It is no secret."""
        return key_of(self.player)[:16] if self._is_owed_cookie else ""

    @property
    def account(self) -> Person | None:
        """None for a guest."""
        has_one = self.person.kind != "guest" and self.arcade.settings.allows("accounts")
        return self.person if has_one else None

    @property
    def address(self) -> str:
        return self.connection.client.host if self.connection.client else ""

    @property
    def language(self) -> Language:
        return self.site.languages.for_request(self.connection.headers, self.connection.cookies)

    @property
    def in_chat_app(self) -> bool:
        """Such a browser has cookies of its own, which the phone's usual one never sees."""
        return _CHAT_APP.search(self.connection.headers.get("user-agent", "")[:500]) is not None

    def mark_of(self, person: Person) -> roster.Mark | None:
        return roster.mark_of(person, self.arcade.settings)

    async def identify(self) -> None:
        # Another scheme is for somebody else, such as a proxy that asks for a password.
        scheme, _, token = self.connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            await self._identify_bot(token.strip())
        else:
            await self._identify_person(self.connection.cookies.get(COOKIE, ""))

    def remember(self, response: Response, token: str | None = None) -> None:
        """Gives the cookie or renews it; with `token`, replaces it."""
        # A page's own request renews nothing: a slow answer would undo a sign-in in another tab.
        if token or not (self._named_viewer and self._has_cookie):
            self._set_cookie(response, COOKIE, token or self._token)

    def set_guest_aside(self, response: Response) -> None:
        """Keeps the guest's token through a sign-in, so that what they have stays in reach."""
        self._set_cookie(response, _FORMER_COOKIE, self._token)

    def forget_former_guest(self, response: Response) -> None:
        self._set_cookie(response, _FORMER_COOKIE, "")

    async def become_guest(self) -> None:
        """The guest who was set aside, or else a new one. `remember` then gives their cookie."""
        guest = await self.former_guest()
        self._token = self.connection.cookies[_FORMER_COOKIE] if guest else new_token()
        self.person = guest or Person(self.key)

    async def former_guest(self) -> Person | None:
        """The one who was set aside, while they are still a guest and not banned."""
        token = self.connection.cookies.get(_FORMER_COOKIE, "")
        if len(token) < _SHORTEST_TOKEN:
            return None
        holder = await self.arcade.players.identities.holder(key_of(token))
        return holder if holder and holder.kind == "guest" and not holder.banned else None

    def check_viewer(self) -> None:
        """Refuses a page that was made for somebody else."""
        if self._named_viewer not in ("", self.viewer):
            if self.person.kind == "guest":
                raise Refused("signed-out", _ENDED)
            raise Refused("other-player", _REPLACED)

    def check_known(self) -> None:
        """Refuses one who became a guest only with this request."""
        if self._is_owed_cookie and not self._has_cookie:
            raise Refused("signed-out", _UNKNOWN)

    def revoked(self) -> asyncio.Future[None]:
        """Completes soon after a ban or a sign-out, for a socket to end on. Cancel it when done."""
        return self.arcade.players.identities.revoked(self.player, self.key)

    @property
    def _has_cookie(self) -> bool:
        return self._token == self.connection.cookies.get(COOKIE)

    @property
    def _named_viewer(self) -> str:
        header = self.connection.headers.get("paperpitch-viewer")
        return header or self.connection.query_params.get("viewer", "")

    def _set_cookie(self, response: Response, name: str, token: str) -> None:
        if self._is_owed_cookie:
            response.set_cookie(
                name,
                token,
                max_age=COOKIE_SECONDS if token else 0,
                httponly=True,
                samesite="lax",
                secure=self.connection.url.scheme == "https",
            )

    async def _identify_bot(self, token: str) -> None:
        self.arcade.settings.require("accounts")
        holder = await self.arcade.players.identities.holder(key_of(token))
        if holder is None or holder.kind != "bot":
            raise Refused("bad-token", Message("that is not the token of any bot here"))
        self._token, self.person = token, holder

    async def _identify_person(self, token: str) -> None:
        if len(token) >= _SHORTEST_TOKEN:
            holder = await self.arcade.players.identities.holder(key_of(token))
            if holder is None:
                self.signed_out = _ENDED
                await self.become_guest()
            elif holder.kind != "bot":
                self._token, self.person = token, holder
        self._is_owed_cookie = True


async def _identified(connection: HTTPConnection) -> Caller:
    caller = Caller(connection)
    await caller.identify()
    return caller


async def _even_if_signed_out(connection: HTTPConnection) -> Caller:
    caller = await _identified(connection)
    if not caller.signed_out:
        caller.check_viewer()
    return caller


async def _even_if_banned(connection: HTTPConnection) -> Caller:
    """Only a newly opened page takes one who is signed out for a guest, and it tells them."""
    caller = await _identified(connection)
    if caller.signed_out and not _is_page(connection):
        raise Refused("signed-out", caller.signed_out)
    caller.check_viewer()
    return caller


async def _caller(connection: HTTPConnection) -> Caller:
    """The banned may still read."""
    try:
        caller = await _even_if_banned(connection)
        if connection.scope.get("method") not in ("GET", "HEAD"):
            check_not_banned(caller)
    except Refused as refusal:
        # A browser hides the status of a refused handshake, so its page would retry for ever.
        is_told_by_code = refusal.code == "signed-out" or "origin" in connection.headers
        if isinstance(connection, WebSocket) and is_told_by_code:
            await connection.accept()
            raise WebSocketException(SIGNED_OUT, refusal.code) from None
        raise
    return caller


def check_not_banned(caller: Caller) -> None:
    if caller.person.banned:
        raise Refused("banned", _BANNED)


def _is_page(connection: HTTPConnection) -> bool:
    """Pages, unlike the API and downloads, have the methods `routes.READ`."""
    return "HEAD" in getattr(connection.scope["route"], "methods", ())


Calling = Annotated[Caller, Depends(_caller)]
EvenIfBanned = Annotated[Caller, Depends(_even_if_banned)]
"""For deletion, which a ban does not prevent."""
Anybody = Annotated[Caller, Depends(_even_if_signed_out)]
"""For signing in and out, which work whatever has become of the last session."""
