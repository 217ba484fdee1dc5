"""Holds every request and socket to the limits on traffic, so that no route has to."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paperpitch.server.services.runtime.rate_limiter import LimitMet, Line
from paperpitch.server.web.caller import Site
from paperpitch.server.web.middleware.origins import turn_away


class Traffic:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._guards = site.arcade.guards

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        address = scope["client"][0]
        # Any page may listen for calls, and those sockets must not use up the tables' share.
        share = f"{address} summons" if scope["path"].startswith("/summons/") else address
        try:
            # Each page has dozens of small files.
            if not scope["path"].startswith("/static/"):
                self._guards.admit_request(address)
            if scope["type"] == "websocket":
                self._guards.admit_socket(share)
        except LimitMet as refusal:
            return await turn_away(refusal, self._site, scope, receive, send)
        if scope["type"] == "http":
            return await self._app(scope, receive, send)
        try:
            async with asyncio.timeout(None) as patience:
                with self._guards.line(share, lambda: patience.reschedule(0)) as line:
                    scope["state"]["line"] = line
                    await self._app(scope, _paced(receive, line), _watched(send, line))
        except TimeoutError:
            # A reader that has stalled would never get a closing frame, so none is sent.
            if not patience.expired():
                raise
        return None


def _paced(receive: Receive, line: Line) -> Receive:
    async def paced() -> Message:
        if line.left == 0:
            await line.rest()
        line.left -= 1
        return await receive()

    return paced


def _watched(send: Send, line: Line) -> Send:
    async def watched(message: Message) -> None:
        line.sending += 1
        try:
            await send(message)
        finally:
            line.sending -= 1
            line.stalled = 0

    return watched
