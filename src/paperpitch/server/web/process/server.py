"""Running the application on uvicorn."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from typing import Literal

import uvicorn
from starlette.types import ASGIApp

from paperpitch.server.web.process import windows
from paperpitch.server.web.process.gc_tuning import GcTuner

logger = logging.getLogger(__name__)

_TESTED_UVICORN = "0.58."
_BACKLOG = 2048
_UNREAD_MILLISECONDS = 60_000
_DRAINING_SECONDS = 3
# A proxy must be the first to close an idle connection. cloudflared keeps one for 90 s.
_KEEP_ALIVE_SECONDS = 100
# Pings only find the dead, within this and uvicorn's 20 s; heartbeats keep a socket open.
_PING_SECONDS = 40
# The thread that commits needs the interpreter several times a commit, and would wait 5 ms each.
_SWITCH_SECONDS = 0.0005


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    # Connections inherit this. Without it, a move's answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # Closing waits for unsent data, which a reader that has stopped would hold for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener


class Server(uvicorn.Server):
    def __init__(
        self,
        app: ASGIApp,
        message_bytes: int,
        on_ready: Callable[[], None],
        fast_sockets: bool = True,
    ) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            loop=f"{windows.__name__}:new_loop" if sys.platform == "win32" else "auto",
            backlog=_BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            ws=_socket_protocol(fast_sockets),
            ws_max_size=message_bytes,
            ws_ping_interval=_PING_SECONDS,
            # Compression doubles a socket's memory, and frames are small.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_DRAINING_SECONDS,
        )
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        _allow_many_sockets()
        await super().startup(sockets)
        self._gc_tuner = GcTuner()
        sys.setswitchinterval(_SWITCH_SECONDS)
        if self.started:
            self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        self._gc_tuner.tick(counter)
        return await super().on_tick(counter)


def _socket_protocol(fast: bool) -> type[asyncio.Protocol] | Literal["auto"]:
    """Ours subclasses uvicorn's, so it is used only with the versions that it is tested with."""
    if fast and uvicorn.__version__.startswith(_TESTED_UVICORN):
        from paperpitch.server.web.sockets.wire import WiredProtocol

        return WiredProtocol
    if fast:
        logger.info("With uvicorn %s, sockets take its own, slower way.", uvicorn.__version__)
    return "auto"


def _allow_many_sockets() -> None:
    """A shell's usual soft limit is 1,024 files, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls its hard limit infinite, but refuses more than this.
        most = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
