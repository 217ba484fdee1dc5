"""Keeps other sites' pages from writing, or opening a socket, with a visitor's cookie."""

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from paperpitch.i18n.message import Message
from paperpitch.web.caller import Site
from paperpitch.web.problems import Problem


class SameOrigin:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] != "lifespan" and scope.get("method") not in ("GET", "HEAD"):
            connection = HTTPConnection(scope)
            if not self._is_ours(connection):
                answer = self._refusal(connection) if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send)

    def _is_ours(self, connection: HTTPConnection) -> bool:
        """Browsers always name the page's origin here. Scripts name none."""
        origin = connection.headers.get("origin")
        if origin in (None, self._site.addresses.public):
            return True
        return str(origin).partition("://")[2] == connection.headers.get("host")

    def _refusal(self, connection: HTTPConnection) -> JSONResponse:
        cause = Message(
            "this request came from another site; behind a proxy, the server needs --public-url"
        )
        language = self._site.languages.negotiate(connection.headers.get("accept-language", ""))
        return JSONResponse(Problem(403, "foreign-origin", cause).body(language), 403)
