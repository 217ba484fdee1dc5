"""Starting the server that `serve`'s flags describe."""

import contextlib
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from typing import NamedTuple

import segno
import typer
from prometheus_client import start_http_server

from paperpitch.cli._database import fail, opened
from paperpitch.i18n.catalogue import languages
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.settings import FEATURES, Feature, Settings
from paperpitch.server.store.database import name_of
from paperpitch.server.web import addresses
from paperpitch.server.web.app import create_app
from paperpitch.server.web.caller import Site
from paperpitch.server.web.process import logs, server, tunnel
from paperpitch.server.web.process.metrics import Metrics

logger = logging.getLogger(__name__)


class Plan(NamedTuple):
    host: str
    port: int
    public_url: str | None
    share: bool
    database: str | None
    open_browser: bool
    warm_up: bool
    fast_sockets: bool
    log_format: str
    metrics: tuple[str, int] | None
    unread_variables: list[str]


def check_redis(url: str) -> None:
    try:
        from redis.connection import parse_url
    except ImportError:
        raise ValueError('it needs the extra "cluster": pip install ".[cluster]"') from None
    try:
        parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError:
        # The parser's own words could repeat the password.
        raise ValueError("it must be like redis://HOST:6379 or rediss://:PASSWORD@HOST") from None


def serve(settings: Settings, plan: Plan) -> None:
    logs.set_up(plan.log_format)
    for name in plan.unread_variables:
        logger.warning("%s is not a setting, and is ignored; serve --help lists them.", name)
    # uvicorn raises the signal again once it has stopped. This way Python still cleans up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _stop_on_hang_up()
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        listener = stack.enter_context(_listener(plan.host, plan.port))
        engine = opened(plan.database, create=True)
        bound, port = listener.getsockname()[:2]
        own = addresses.http_url("127.0.0.1" if bound in ("0.0.0.0", "::") else bound, port)
        public = _shared(own, stack) if plan.share else plan.public_url
        on_network = addresses.network_host(bound)
        network = on_network and addresses.http_url(on_network, port)
        reachable = addresses.Addresses(public, network, temporary=plan.share)

        def on_ready() -> None:
            off = [feature for feature in FEATURES if feature in settings.off]
            if plan.log_format == "json":
                fields = {"database": name_of(engine), "public_url": public, "switched_off": off}
                logger.info("paperpitch is at %s", own, extra={"fields": fields})
            else:
                _announce(own, reachable, name_of(engine), off)
            if plan.open_browser and _has_screen():
                threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()

        arcade = Arcade(engine, settings)
        app = create_app(Site(arcade, languages(), reachable), plan.warm_up)
        metered = Metrics(app, arcade)
        if plan.metrics:
            _expose(metered, *plan.metrics)
        message_bytes = arcade.limiter.most("message-bytes")
        server.Server(metered, message_bytes, on_ready, plan.fast_sockets).run([listener])


def _stop_on_hang_up() -> None:
    """Dying of a closed terminal would leave the tunnel running. Under `nohup` it is ignored."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _expose(metrics: Metrics, host: str, port: int) -> None:
    """On a port of their own, which no proxy passes on by mistake."""
    try:
        exposer, _ = start_http_server(port, host, metrics.registry)
    except OSError as error:
        fail(f"cannot listen on {host}, port {port}: {error}. Try another --metrics-port.")
    logger.info("Metrics are at %s/metrics", addresses.http_url(host, exposer.server_port))


def _listener(host: str, port: int) -> socket.socket:
    try:
        return server.listen(host, port)
    except OSError as error:
        fail(f"cannot listen on {host}, port {port}: {error}. Try another --port or --host.")


def _shared(own: str, stack: contextlib.ExitStack) -> str:
    typer.echo("Asking cloudflared for an address...", err=True)
    try:
        return stack.enter_context(tunnel.tunnel(own))
    except tunnel.NoTunnel as error:
        fail(str(error))


def _announce(own: str, reachable: addresses.Addresses, database: str, off: list[Feature]) -> None:
    typer.echo(f"paperpitch is at {own}\nGames are kept in {database}")
    if off:
        typer.echo(f"Switched off: {', '.join(off)}")
    if shared := reachable.public or reachable.network:
        typer.echo(f"Friends{'' if reachable.public else ' on your network'} join at {shared}")
        # The compact code is made of block characters, which only UTF-8 is sure to have.
        segno.make_qr(shared).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
    else:
        typer.echo(
            "Only this computer can reach it. To let a friend in, add --host 0.0.0.0 on a home\n"
            "network, --share over the internet, or --public-url URL behind your own proxy."
        )
    typer.echo("Ctrl-C stops it.")


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
