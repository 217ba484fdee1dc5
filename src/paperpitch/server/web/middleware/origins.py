"""Keeps other sites' pages from writing, or opening a socket, with a visitor's cookie."""

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from paperpitch.i18n.message import Message
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.web.caller import Site
from paperpitch.server.web.problems import problem_of

_FOREIGN = Message(
    "this request came from another site; behind a proxy, the server needs --public-url"
)


class SameOrigin:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reads = scope["type"] == "lifespan" or scope.get("method") in ("GET", "HEAD")
        if reads or self._is_ours(Headers(scope=scope)):
            await self._app(scope, receive, send)
        else:
            refusal = Refused("foreign-origin", _FOREIGN)
            await turn_away(refusal, self._site, scope, receive, send)

    def _is_ours(self, headers: Headers) -> bool:
        """Browsers always name the page's origin here. Scripts name none."""
        origin = headers.get("origin")
        if origin in (None, self._site.addresses.public):
            return True
        return str(origin).partition("://")[2] == headers.get("host")


async def turn_away(
    refusal: Refused, site: Site, scope: Scope, receive: Receive, send: Send
) -> None:
    """Answers a request, or a socket's handshake, that no route will see."""
    connection = HTTPConnection(scope)
    language = site.languages.for_request(connection.headers, connection.cookies)
    problem = problem_of(refusal)
    answer = JSONResponse(problem.body(language), problem.status, problem.headers)
    await answer(scope, receive, send)
