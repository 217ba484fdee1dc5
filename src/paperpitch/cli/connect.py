import re
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from paperpitch.cli import _arena as arena
from paperpitch.cli._ending import Ending
from paperpitch.cli._errors import explained, refuse

if TYPE_CHECKING:
    from paperpitch.arena.contract import Side
    from paperpitch.rules.contract import State


def command(
    url: Annotated[str, Argument(metavar="URL", help="The server, as a browser would open it.")],
    side: Annotated[str, Argument(metavar="SIDE", help=arena.SIDE)],
    token: Annotated[str, Option(envvar="PAPERPITCH_TOKEN", help="The bot account's token.")],
    game: Annotated[
        list[str] | None,
        Option(help="A game that it plays; repeat for more.", show_default="all; bounce for cmd:"),
    ] = None,
    tables: Annotated[
        int, Option(min=1, max=16, help="Games at once, besides one of the ladder.")
    ] = 1,
    ladder: Annotated[
        bool, Option("--ladder", help="Also play the rated games that the server pairs.")
    ] = False,
    timeout: arena.Timeout = 60,
) -> None:
    """Put a bot in a server's lobby, and play whoever challenges it until Ctrl-C."""
    from paperpitch.arena import process
    from paperpitch.arena.contract import Fault
    from paperpitch.arena.match import warm_up_for
    from paperpitch.arena.online.link import Link, Refused
    from paperpitch.arena.online.lobby import Lobby
    from paperpitch.arena.outside import Limits, Program
    from paperpitch.arena.sides import games_of, side_named
    from paperpitch.arena.terms import Terms
    from paperpitch.bots.contract import Budget
    from paperpitch.cli._progress import progress_bar

    if not re.fullmatch(r"[!-~]+", token := token.strip()):
        refuse("the token must be one word, as the account page showed it")
    link, games = Link(_origin(url), token), list(dict.fromkeys(game or games_of(side)))
    with explained():
        players = {name: Terms(name, {}, 1, limits=Limits(timeout)).sides([side]) for name in games}

    def side_for(start: "State") -> "Side":
        return side_named(side, start, Budget(), Limits(timeout))

    ending = Ending()
    try:
        with ending.guard():
            if isinstance(program := players[games[0]][0], Program):
                program.try_starting()
            with progress_bar() as bar:
                for name in bar.track(players, description="Compiling"):
                    warm_up_for(name, players[name])
            Lobby(
                link, games, tables, side_for, lambda news: print(news, flush=True), ladder
            ).stay()
    except Fault as fault:
        refuse(f"{side} cannot play: {fault.detail}")
    except Refused as refusal:
        refuse(f"{link.url} refused the bot: {refusal}")
    finally:
        link.close()
        process.kill_all()
    ending.leave()


def _origin(url: str) -> str:
    """Any page's address will do, since people paste the one that they are on."""
    from urllib.parse import urlsplit

    try:
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna")
        sound = re.fullmatch(rb"[\w.:-]+", host) and parts.port != 0 and parts.username is None
    except ValueError:
        sound = False
    if not sound or parts.scheme not in ("http", "https"):
        refuse(f"the server's address looks like https://pitch.example.org, not {url!r}")
    return f"{parts.scheme}://{parts.netloc}"
