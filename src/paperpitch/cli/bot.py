import sys
from enum import StrEnum
from typing import Annotated

from typer import Option

from paperpitch.cli._arena import LEVEL, GameName, Net, Threads
from paperpitch.cli._errors import explained


class Protocol(StrEnum):
    CODINGAME = "codingame"
    JSON = "json"


def command(
    game: GameName,
    protocol: Annotated[
        Protocol | None,
        Option(
            help="What the referee speaks.", show_default="codingame for bounce, otherwise json"
        ),
    ] = None,
    level: Annotated[str, Option(help=LEVEL)] = "5",
    seconds: Annotated[
        float | None, Option(help="Seconds a turn.", show_default="0.15 at level 5")
    ] = None,
    nodes: Annotated[int | None, Option(help="Positions a turn, for repeatable play.")] = None,
    threads: Threads = 1,
    net: Net = None,
    seed: Annotated[int | None, Option(help="With --nodes, it repeats its play.")] = None,
) -> None:
    """Play on standard input and output, for another program's referee."""
    import paperpitch
    from paperpitch.arena import codingame, json_lines
    from paperpitch.arena.sides import BotPlayer
    from paperpitch.bots.levels import level_named

    with explained():
        start = paperpitch.new(game)
        answers = json_lines.answers
        if protocol == Protocol.CODINGAME or (protocol is None and game == codingame.GAME):
            codingame.check_pitch(start)
            answers = codingame.answers
        strength = level_named(level)
        keeps_time = seconds is None
        if strength == 5 and seconds is None and nodes is None:
            seconds = codingame.THINKING_SECONDS
        bot = paperpitch.bot(
            game, strength, seconds=seconds, nodes=nodes, threads=threads, net=net, seed=seed
        )
        lines = (line.decode(errors="replace") for line in sys.stdin.buffer)
        for answer in answers(BotPlayer(bot, keeps_time), lines):
            print(answer, flush=True)
