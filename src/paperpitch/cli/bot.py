import sys
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from paperpitch.cli._errors import explained


class Protocol(StrEnum):
    CODINGAME = "codingame"


def command(
    game: Annotated[str, Argument(metavar="GAME", help="bounce.")],
    protocol: Protocol = Protocol.CODINGAME,
    level: Annotated[str, Option(help="1 to 5, random or greedy.")] = "5",
    seconds: Annotated[
        float | None, Option(help="Seconds a turn.", show_default="0.15 at level 5")
    ] = None,
    nodes: Annotated[int | None, Option(help="Positions a turn, for repeatable play.")] = None,
    seed: int | None = None,
) -> None:
    """Play one game on standard input and output, for another program's referee."""
    import paperpitch
    from paperpitch.arena import codingame
    from paperpitch.arena.sides import level_named

    with explained():
        codingame.check_pitch(paperpitch.new(game))
        strength = level_named(level)
        if strength == 5 and seconds is None and nodes is None:
            seconds = codingame.THINKING_SECONDS
        player = paperpitch.bot(game, strength, seconds=seconds, nodes=nodes, seed=seed)
        for answer in codingame.answers(player, sys.stdin):
            print(answer, flush=True)
