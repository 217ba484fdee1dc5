"""`paperpitch serve`."""

import contextlib
import logging
import os
import signal
import sys
import threading
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from paperpitch.web.addresses import Addresses


def command(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets your home network in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address for invitations, behind a proxy or tunnel."),
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="sqlite:///PATH, or just the path.",
            show_default="a file in your data folder",
        ),
    ] = None,
    open_browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the arcade, if there is a screen.")
    ] = False,
    warm_up: Annotated[
        bool, typer.Option(help="Compile every game at the start, not when it is first played.")
    ] = True,
) -> None:
    """Run the arcade."""
    import platformdirs

    from paperpitch.i18n.catalogue import LOCALES, Languages
    from paperpitch.services.arcade import Arcade
    from paperpitch.store.database import UnusableDatabase, open_database
    from paperpitch.web import addresses, server
    from paperpitch.web.app import create_app
    from paperpitch.web.caller import Site

    try:
        public = public_url and addresses.checked_public_url(public_url)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--public-url") from None
    try:
        listener = server.listen(host, port)
    except OSError as error:
        _fail(f"cannot listen on {host}, port {port}: {error}. Try another --port or --host.")
    try:
        default = platformdirs.user_data_path("paperpitch", appauthor=False) / "paperpitch.db"
        engine = open_database(database or str(default))
    except UnusableDatabase as error:
        _fail(str(error))

    bound, port = listener.getsockname()[:2]
    on_network = addresses.network_host(bound)
    reachable = addresses.Addresses(public, on_network and addresses.http_url(on_network, port))
    own = addresses.http_url("127.0.0.1" if bound in ("0.0.0.0", "::") else bound, port)

    def on_ready() -> None:
        _announce(own, reachable, str(engine.url.database))
        if open_browser and _has_screen():
            import webbrowser

            threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()

    logging.basicConfig(format="%(message)s")
    logging.getLogger("paperpitch").setLevel(logging.INFO)
    app = create_app(Site(Arcade(engine), Languages(LOCALES), reachable), warm_up)
    # uvicorn raises the signal again once it has stopped. This way Python still cleans up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        server.Server(app, on_ready).run([listener])


def _announce(own: str, reachable: "Addresses", database: str) -> None:
    import segno

    typer.echo(f"paperpitch is at {own}\nGames are kept in {database}")
    if shared := reachable.public or reachable.network:
        typer.echo(f"Friends{'' if reachable.public else ' on your network'} join at {shared}")
        # The compact code is made of block characters, which only UTF-8 is sure to have.
        segno.make_qr(shared).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
    else:
        typer.echo(
            "Only this computer can reach it. To let a friend in, add --host 0.0.0.0 on a home\n"
            "network, or --public-url URL behind a proxy or tunnel."
        )
    typer.echo("Ctrl-C stops it.")


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _fail(cause: str) -> NoReturn:
    typer.echo(f"paperpitch: {cause}", err=True)
    raise typer.Exit(1)
