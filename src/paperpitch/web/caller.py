"""Who is asking, in what language, and of which arcade."""

import asyncio
import contextlib
from dataclasses import dataclass
from typing import Annotated, Self, cast

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from paperpitch.i18n.catalogue import Language, Languages
from paperpitch.i18n.message import Message
from paperpitch.services.arcade import Arcade
from paperpitch.services.players.identities import key_of, new_token
from paperpitch.store.access import Unavailable
from paperpitch.store.players import Person
from paperpitch.tables.refusal import Refused
from paperpitch.web.addresses import Addresses

COOKIE = "paperpitch_guest"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that Chromium keeps one.
_SHORTEST_TOKEN = 32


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

    async def identify(self) -> None:
        # Another scheme is for somebody else, such as a proxy that asks for a password.
        scheme, _, token = self.connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            await self._identify_bot(token.strip())
        else:
            await self._identify_person(self.connection.cookies.get(COOKIE, ""))

    def remember(self, response: Response, token: str | None = None) -> None:
        """Gives the cookie or renews it; with `token`, replaces it."""
        if self._is_owed_cookie:
            response.set_cookie(
                COOKIE,
                token or self._token,
                max_age=_COOKIE_SECONDS,
                httponly=True,
                samesite="lax",
                secure=self.connection.url.scheme == "https",
            )

    def revoked(self) -> asyncio.Future[None]:
        """Completes soon after a ban or a sign-out, for a socket to end on. Cancel it when done."""
        return self.arcade.players.identities.revoked(self.player, self.key)

    async def _identify_bot(self, token: str) -> None:
        self.arcade.settings.require("accounts")
        holder = await self.arcade.players.identities.holder(key_of(token))
        if holder is None or holder.kind != "bot":
            raise Refused("bad-token", Message("that is not the token of any bot here"), 401)
        self._token, self.person = token, holder

    async def _identify_person(self, token: str) -> None:
        if len(token) >= _SHORTEST_TOKEN:
            holder = await self.arcade.players.identities.holder(key_of(token))
            if holder and holder.kind != "bot":
                self._token, self.person = token, holder
        self._is_owed_cookie = True


async def _even_if_banned(connection: HTTPConnection) -> Caller:
    caller = Caller(connection)
    await caller.identify()
    return caller


async def _caller(connection: HTTPConnection) -> Caller:
    """The banned may still read."""
    caller = await _even_if_banned(connection)
    if caller.person.banned and connection.scope.get("method") not in ("GET", "HEAD"):
        raise Refused("banned", Message("the host has banned you from playing here"), 403)
    return caller


Calling = Annotated[Caller, Depends(_caller)]
Leaving = Annotated[Caller, Depends(_even_if_banned)]
"""For signing out and for deletion, which a ban does not prevent."""
