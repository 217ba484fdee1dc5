"""Answers 503 to a request that is still under way when the server stops."""

import asyncio

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from paperpitch.i18n.message import Message
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.web.caller import Site
from paperpitch.server.web.middleware.origins import turn_away

_STOPPING = Message("the server is stopping; try again in a moment")


class ShutdownMiddleware:
    """uvicorn cancels such a request, and would log that as a crash and answer a bare 500."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        begun = False

        async def watched(event: Event) -> None:
            nonlocal begun
            begun = True
            await send(event)

        try:
            await self._app(scope, receive, watched)
        except asyncio.CancelledError:
            if not begun:
                refusal = Refused("unavailable", _STOPPING)
                await turn_away(refusal, self._site, scope, receive, send)
        return None
