"""Holds every request and socket to the limits on traffic, so that no route has to."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paperpitch.server.services.runtime.rate_limiter import LimitMet, SocketBudget
from paperpitch.server.web.caller import Site
from paperpitch.server.web.middleware.origins import turn_away


class Traffic:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._limiter = site.arcade.limiter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        address = scope["client"][0]
        # Any page may listen for calls, and those sockets must not use up the tables' share.
        share = f"{address} summons" if scope["path"].startswith("/summons/") else address
        try:
            # Each page has dozens of small files.
            if not scope["path"].startswith("/static/"):
                self._limiter.admit_request(address)
            if scope["type"] == "websocket":
                self._limiter.admit_socket(share)
        except LimitMet as refusal:
            return await turn_away(refusal, self._site, scope, receive, send)
        if scope["type"] == "http":
            return await self._app(scope, receive, send)
        try:
            async with asyncio.timeout(None) as deadline:
                with self._limiter.budget(share, lambda: deadline.reschedule(0)) as budget:
                    scope["state"]["budget"] = budget
                    await self._app(scope, _paced(receive, budget), _watched(send, budget))
        except TimeoutError:
            # A reader that has stalled would never get a closing frame, so none is sent.
            if not deadline.expired():
                raise
        return None


def _paced(receive: Receive, budget: SocketBudget) -> Receive:
    async def paced() -> Message:
        if budget.left == 0:
            await budget.rest()
        budget.left -= 1
        return await receive()

    return paced


def _watched(send: Send, budget: SocketBudget) -> Send:
    async def watched(message: Message) -> None:
        budget.sending += 1
        try:
            await send(message)
        finally:
            budget.sending -= 1
            budget.stalled = 0

    return watched
