"""`paperpitch serve`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

import typer

from paperpitch.cli._database import DatabaseFlag

_CLUSTER = "Running it"
_FEATURES = "Features"
_NETWORK = "Network and limits"


def _flag(name: str, help: str, panel: str | None = None, **settings: Any) -> Any:
    """Every flag can also be set in the environment."""
    first = name.partition("/")[0].removeprefix("--")
    variable = f"PAPERPITCH_{first.replace('-', '_').upper()}"
    return typer.Option(name, help=help, envvar=variable, rich_help_panel=panel, **settings)


def _feature(name: str, help: str) -> Any:
    return _flag(f"--{name}/--no-{name}", help, _FEATURES, show_default="on, unless --school")


def command(
    context: typer.Context,
    host: Annotated[
        str, _flag("--host", "The address to listen on; 0.0.0.0 lets your home network in.")
    ] = "127.0.0.1",
    port: Annotated[int, _flag("--port", "0 takes any free port.", min=0, max=65535)] = 8000,
    public_url: Annotated[
        str | None,
        _flag("--public-url", "The address for invitations, behind a proxy.", metavar="URL"),
    ] = None,
    share: Annotated[
        bool, _flag("--share", "Let anyone with a link in, through an installed cloudflared.")
    ] = False,
    database: DatabaseFlag = None,
    open_browser: Annotated[
        bool, _flag("--open/--no-open", "Open the arcade, if there is a screen.")
    ] = False,
    warm_up: Annotated[
        bool,
        _flag("--warm-up/--no-warm-up", "Compile every game at the start, not when first played."),
    ] = True,
    school: Annotated[
        bool, _flag("--school", "Switch off each of these that is not asked for.", _FEATURES)
    ] = False,
    chat: Annotated[bool | None, _feature("chat", "Text chat at a table.")] = None,
    voice: Annotated[bool | None, _feature("voice", "Calls between the two players.")] = None,
    stakes: Annotated[bool | None, _feature("stakes", "Playing for chips.")] = None,
    accounts: Annotated[bool | None, _feature("accounts", "Passwords and ratings.")] = None,
    lobby: Annotated[bool | None, _feature("lobby", "Public tables and quick pairing.")] = None,
    analysis: Annotated[bool | None, _feature("analysis", "Reviews and the engine's help.")] = None,
    notifications: Annotated[
        bool | None, _feature("notifications", "Web Push, for those who ask.")
    ] = None,
    push_service: Annotated[
        list[str] | None,
        _flag(
            "--push-service",
            "A push service to allow, beside the browsers' own. Repeatable.",
            _NETWORK,
            metavar="HOST",
        ),
    ] = None,
    stun: Annotated[
        list[str] | None,
        _flag("--stun", "A server such as stun:HOST:3478. Repeatable.", _NETWORK, metavar="URL"),
    ] = None,
    turn: Annotated[
        list[str] | None,
        _flag("--turn", "A server such as turn:HOST:3478. Repeatable.", _NETWORK, metavar="URL"),
    ] = None,
    turn_secret: Annotated[
        str | None, _flag("--turn-secret", "coturn's static-auth-secret.", _NETWORK)
    ] = None,
    limit: Annotated[
        list[str] | None,
        _flag("--limit", "NAME=N, NAME=off or all=off. Repeatable.", _NETWORK, metavar="NAME=N"),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        _flag(
            "--trusted-proxy",
            "An address or network whose X-Forwarded-For is believed. Repeatable.",
            _NETWORK,
            metavar="ADDRESS",
        ),
    ] = None,
    redis: Annotated[
        str | None,
        _flag("--redis", "Pub-sub between the servers of one database.", _CLUSTER, metavar="URL"),
    ] = None,
    fast_sockets: Annotated[
        bool,
        _flag("--fast-sockets/--no-fast-sockets", "Off, uvicorn reads every frame.", _CLUSTER),
    ] = True,
    log_format: Annotated[
        Literal["text", "json"], _flag("--log-format", "json is one object a line.", _CLUSTER)
    ] = "text",
    metrics_port: Annotated[
        int | None,
        _flag("--metrics-port", "Serve Prometheus metrics there.", _CLUSTER, min=0, max=65535),
    ] = None,
    metrics_host: Annotated[
        str, _flag("--metrics-host", "The address that the metrics listen on.", _CLUSTER)
    ] = "127.0.0.1",
) -> None:
    """Run the arcade."""
    from paperpitch.cli import _serving
    from paperpitch.server.services.notifications import push_services
    from paperpitch.server.services.runtime import limits
    from paperpitch.server.services.settings import Feature, Settings
    from paperpitch.server.services.voice import ice
    from paperpitch.server.web import addresses
    from paperpitch.server.web.middleware import proxies
    from paperpitch.server.web.process import tunnel

    with _blaming("--public-url"):
        public_url = public_url and addresses.checked_public_url(public_url)
        if public_url and share:
            raise ValueError("--share brings its own address, so give one or the other")
    with _blaming("--limit"):
        chosen = limits.chosen_limits(limit or ())
    with _blaming("--trusted-proxy"):
        own_proxy = tunnel.LOOPBACK if share else ()
        trusted = proxies.checked_proxies([*(trusted_proxy or ()), *own_proxy])
    with _blaming("--push-service"):
        services = push_services.checked_services(push_service or ())
    with _blaming(None):
        ice.check_servers(stun or (), turn or (), turn_secret)
    with _blaming("--redis"):
        if redis:
            _serving.check_redis(redis)
    asked: dict[Feature, bool | None] = {
        "chat": chat,
        "voice": voice,
        "stakes": stakes,
        "accounts": accounts,
        "lobby": lobby,
        "analysis": analysis,
        "notifications": notifications,
    }
    settings = Settings(
        off=frozenset(name for name, on in asked.items() if (school if on is None else not on)),
        stun=tuple(stun or ()),
        turn=tuple(turn or ()),
        turn_secret=turn_secret,
        limits=chosen,
        push_services=services,
        trusted_proxies=trusted,
        redis=redis or None,
    )
    metrics = None if metrics_port is None else (metrics_host, metrics_port)
    _serving.serve(
        settings,
        _serving.Plan(
            host,
            port,
            public_url,
            share,
            database,
            open_browser,
            warm_up,
            fast_sockets,
            log_format,
            metrics,
            _unread_variables(context),
        ),
    )


def _unread_variables(context: typer.Context) -> list[str]:
    """Such as a misspelt one, which would leave a feature on. The token is `connect`'s."""
    read = ["PAPERPITCH_TOKEN", *(flag.envvar for flag in context.command.params)]
    return [name for name in os.environ if name.startswith("PAPERPITCH_") and name not in read]


@contextmanager
def _blaming(flag: str | None) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint=flag) from None
