"""Who a request really came from, when a proxy passed it on."""

import ipaddress
import logging
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

logger = logging.getLogger(__name__)


def checked_proxies(given: Iterable[str]) -> tuple[str, ...]:
    """uvicorn would take a mistyped address for a socket's path, and silently trust nobody."""
    try:
        return tuple(str(ipaddress.ip_network(text.strip(), strict=False)) for text in given)
    except ValueError as error:
        raise ValueError(f"{error}; give one such as 127.0.0.1 or 10.0.0.0/8") from None


@lru_cache(maxsize=4096)
def counted_as(host: str) -> str:
    """One home has a whole /64 of IPv6 addresses, so limits count them as one."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address) or address.is_loopback:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))


class BehindProxies:
    """Sets the scope's `client` and `scheme` to the visitor's own."""

    def __init__(self, app: ASGIApp, trusted: tuple[str, ...], public: str | None) -> None:
        self._app = app
        scheme, _, host = (public or "").partition("://")
        self._secure_host = host if scheme == "https" else None
        self._warns = bool(public and not trusted)
        # A listener on :: sees an IPv4 proxy under its IPv6 spelling.
        mapped = [
            f"::ffff:{network.network_address}/{96 + network.prefixlen}"
            for network in map(ipaddress.ip_network, trusted)
            if network.version == 4
        ]
        forwarded = ProxyHeadersMiddleware(cast(Any, self._pass_on), [*trusted, *mapped])
        self._first = cast(ASGIApp, forwarded) if trusted else self._pass_on

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._app if scope["type"] == "lifespan" else self._first)(scope, receive, send)

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send) -> None:
        host, port = scope.get("client") or ("", 0)
        scope["client"] = (counted_as(host), port)
        if self._secure_host and Headers(scope=scope).get("host") == self._secure_host:
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        if self._warns and "x-forwarded-for" in Headers(scope=scope):
            self._warns = False
            logger.warning(
                "A request was forwarded by %s. If that is your proxy, name it with"
                " --trusted-proxy; until then all its visitors share one address's limits.",
                host,
            )
        await self._app(scope, receive, send)
