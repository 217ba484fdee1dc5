"""The limit on a request's body."""

from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY, RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from paperpitch.i18n.message import Message
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.web.caller import Site
from paperpitch.server.web.middleware.origins import turn_away

_UPLOADS = "/uploads"
_BARE_TEXT = (b"content-type", b"text/plain; charset=utf-8")


class BodyLimits:
    """A router's own `max_body_size` stands. Starlette's 413 is bare text, so it is reworded."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._site = site
        most = site.arcade.limiter.most
        self._usual = RequestBodyLimitMiddleware(app, most("message-bytes"))
        self._upload = RequestBodyLimitMiddleware(app, most("upload-bytes"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._usual(scope, receive, send)
        refused = False

        async def reworded(event: Event) -> None:
            nonlocal refused
            if event.get("status") == 413 and _BARE_TEXT in event["headers"]:
                refused = True
                most = scope[MAX_BODY_SIZE_SCOPE_KEY]
                cause = Message("this is too large; the limit in bytes is {most}", most=most)
                await turn_away(Refused("too-large", cause), self._site, scope, receive, send)
            elif not refused:
                await send(event)

        limited = self._upload if scope["path"] == _UPLOADS else self._usual
        return await limited(scope, receive, reworded)
