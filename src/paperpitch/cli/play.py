from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from paperpitch.cli._arena import LEVEL, Net
from paperpitch.cli._errors import explained, refuse
from paperpitch.cli._game_flags import game_options, with_game_flags
from paperpitch.cli._writing import check_folder, write
from paperpitch.rules import game_named, games


@with_game_flags
def command(
    game: Annotated[str, Argument(metavar="GAME", help="Any whose moves can be typed.")],
    level: Annotated[str, Option(metavar="N", help=LEVEL)] = "2",
    seat: Annotated[
        int, Option(min=0, max=1, metavar="N", help="Yours. Seat 0 starts the line games.")
    ] = 0,
    seed: Annotated[
        int | None, Option(metavar="N", help="Levels 1 to 4 then repeat their play.")
    ] = None,
    net: Net = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Save the record here, finished or not.")
    ] = None,
    **flags: str | None,
) -> None:
    """Play against the computer, in this terminal."""
    from rich.console import Console

    from paperpitch import records
    from paperpitch.bots import bot
    from paperpitch.bots.levels import level_named, rating_of
    from paperpitch.bots.people import checked_people
    from paperpitch.cli._terminal_game import TerminalGame
    from paperpitch.terminal import notation_of

    if output:
        check_folder(output)
        if output.exists():
            refuse(f"{output} is already there; name another file")
    with explained():
        rules = game_named(game)
        if (notation := notation_of(game)) is None:
            others = ", ".join(filter(notation_of, games()))
            refuse(f"{rules.title} needs the arcade (paperpitch serve); play {others}")
        start = rules.new(game_options(flags))
        if rating := rating_of(level_named(level)):
            checked_people(game, start.options, rating)
        with Console(stderr=True).status("Getting ready. The first time, it can take a minute."):
            computer = bot(game, level, net=net, seed=seed)
    played = TerminalGame(start, seat, computer, notation)
    played.play()
    if output:
        write(output, records.write(played.record()).encode())
        print(f"The record is in {output}.")
