"""The security headers of every response."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    "default-src 'none'",
    "style-src 'self'",
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "manifest-src 'self'",
    "worker-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
)
_HEADER = b"content-security-policy"
# A browser's own PDF viewer is a plug-in with inline styles, held to the file's policy.
_FOR_A_PDF = (_HEADER, b"frame-ancestors 'none'")
_NO_SNIFFING = (b"x-content-type-options", b"nosniff")
_ALWAYS = [
    _NO_SNIFFING,
    # A table's address is its invitation, so no other site may learn it.
    (b"referrer-policy", b"same-origin"),
    (b"permissions-policy", b"microphone=(self), camera=(), geolocation=()"),
]
_ON_HTTPS = [
    *_ALWAYS,
    (b"strict-transport-security", b"max-age=15552000"),
    (b"cross-origin-opener-policy", b"same-origin"),
]


def policy(*inline_hashes: str) -> str:
    """The Content-Security-Policy. A page that has inline scripts sets its own."""
    return "; ".join([*_POLICY, " ".join(["script-src 'self'", *inline_hashes])])


_STRICT = (_HEADER, policy().encode())


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message["headers"]
                message["headers"] = [*own, *_added(scope, dict(own))]
            await send(message)

        await self._app(scope, receive, with_headers if scope["type"] == "http" else send)


def _added(scope: Scope, own: dict[bytes, bytes]) -> list[tuple[bytes, bytes]]:
    kind = own.get(b"content-type", b"")
    # The rest concern documents, and would weigh as much as a page's scripts themselves.
    if scope["path"].startswith("/static/") and kind.startswith((b"text/javascript", b"font/")):
        return [_NO_SNIFFING]
    usual = _ON_HTTPS if scope["scheme"] == "https" else _ALWAYS
    if _HEADER in own:
        return usual
    return [_FOR_A_PDF if kind == b"application/pdf" else _STRICT, *usual]
