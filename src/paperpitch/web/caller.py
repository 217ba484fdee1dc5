"""Who is asking, in what language, and of which arcade."""

import hashlib
import secrets
from dataclasses import dataclass
from typing import Annotated, cast

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from paperpitch.i18n.catalogue import Language, Languages
from paperpitch.services.arcade import Arcade
from paperpitch.web.addresses import Addresses

COOKIE = "paperpitch_guest"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that Chromium keeps one.
_SHORTEST_TOKEN = 32


@dataclass(frozen=True)
class Site:
    arcade: Arcade
    languages: Languages
    addresses: Addresses


def player_of(token: str) -> str:
    """The log holds this hash, so that a copy of the database opens no seat."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class Caller:
    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.site = cast(Site, connection.app.state.site)
        self.arcade = self.site.arcade
        token = connection.cookies.get(COOKIE, "")
        self._token = token if len(token) >= _SHORTEST_TOKEN else secrets.token_urlsafe(32)
        self.player = player_of(self._token)

    @property
    def language(self) -> Language:
        return self.site.languages.negotiate(self.connection.headers.get("accept-language", ""))

    def remember(self, response: Response) -> None:
        """Gives the guest cookie, or renews it."""
        response.set_cookie(
            COOKIE,
            self._token,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="lax",
            secure=self.connection.url.scheme == "https",
        )


async def _caller(connection: HTTPConnection) -> Caller:
    return Caller(connection)


Calling = Annotated[Caller, Depends(_caller)]
