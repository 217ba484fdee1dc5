from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from paperpitch.cli._errors import refuse


def command(
    games: Annotated[
        list[str] | None,
        Argument(metavar="[GAME]...", help="By default, every game that has puzzles."),
    ] = None,
    count: Annotated[int, Option(min=1, max=100_000, help="Puzzles for each game.")] = 10,
    seed: Annotated[int, Option(help="The same seed finds the same puzzles.")] = 0,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A new file for them.", show_default="standard output"),
    ] = None,
    fresh: Annotated[
        bool, Option("--fresh", help="Add to the shipped puzzles, and repeat none of them.")
    ] = False,
) -> None:
    """Mine graded puzzles from self-play, and write a JSON line for each."""
    from itertools import islice

    from paperpitch.analysis.mining import games_with_puzzles, mined
    from paperpitch.analysis.puzzles import shipped
    from paperpitch.cli._progress import progress_bar
    from paperpitch.cli._writing import new_file

    known = games_with_puzzles()
    for game in games or ():
        if game not in known:
            refuse(f"the games with puzzles are {', '.join(known)}, not {game!r}")
    chosen = list(dict.fromkeys(games or known))
    with new_file(output) as lines, progress_bar() as bar:
        for game in chosen:
            found = mined(game, seed, shipped().values() if fresh else ())
            for puzzle in bar.track(islice(found, count), count, description=game):
                print(puzzle.as_line(), file=lines, flush=True)
