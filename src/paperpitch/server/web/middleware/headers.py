"""The security headers of every response."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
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
_STRICT = (b"content-security-policy", "; ".join(_POLICY).encode())
# A browser's own PDF viewer is a plug-in with inline styles, held to the file's policy.
_FOR_A_PDF = (b"content-security-policy", b"frame-ancestors 'none'")
_ALWAYS = [
    (b"x-content-type-options", b"nosniff"),
    # A table's address is its invitation, so no other site may learn it.
    (b"referrer-policy", b"same-origin"),
    (b"permissions-policy", b"microphone=(self), camera=(), geolocation=()"),
]
_ON_HTTPS = [
    *_ALWAYS,
    (b"strict-transport-security", b"max-age=15552000"),
    (b"cross-origin-opener-policy", b"same-origin"),
]


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = _ON_HTTPS if scope["scheme"] == "https" else _ALWAYS
                own = message["headers"]
                policy = _FOR_A_PDF if (b"content-type", b"application/pdf") in own else _STRICT
                message["headers"] = [*own, policy, *added]
            await send(message)

        await self._app(scope, receive, with_headers if scope["type"] == "http" else send)
