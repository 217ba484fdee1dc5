import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from paperpitch.cli import _arena as arena
from paperpitch.cli._ending import Ending
from paperpitch.cli._errors import explained, refuse
from paperpitch.cli._game_flags import game_options, with_game_flags

_MOST_GAMES = 10_000_000


@with_game_flags
def command(
    game: arena.GameName,
    side: Annotated[str, Argument(metavar="SIDE", help=arena.SIDE)],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE.npz", help="Never overwritten.")
    ],
    games: Annotated[int, Option(min=1, max=_MOST_GAMES, help="Games to play.")] = 100,
    seconds: arena.Seconds = None,
    nodes: arena.Nodes = None,
    openings: arena.Openings = None,
    book: arena.Book = None,
    seed: arena.Seed = None,
    jobs: arena.Jobs = 1,
    scheduler: arena.Scheduler = None,
    timeout: arena.Timeout = 10,
    **flags: str | None,
) -> None:
    """Play a bot against itself, and save its positions, moves and results as NumPy arrays."""
    from paperpitch.arena.match import warm_up_for
    from paperpitch.arena.outside import Limits
    from paperpitch.arena.terms import Terms
    from paperpitch.cli._progress import progress_bar
    from paperpitch.envs.selfplay import Export, self_play

    with explained():
        options, limits = game_options(flags), Limits(timeout)
        terms = Terms(game, options, games, seconds, nodes, None, openings, book, seed, limits)
        (player,) = terms.sides([side])
        match = terms.match((player, player))
    if len({line.options for line in match.book}) > 1:
        refuse("the book's openings differ in their options, so they do not fit one set of arrays")
    arena.check_workers(jobs, scheduler)
    try:
        if output.exists():
            refuse(f"{output} already exists; give --output a new name")
        with explained():
            export = Export(output, match)
    except OSError as error:
        refuse(f"cannot write {output}: {error.strerror}")

    ending = Ending()
    pool = arena.workers(min(jobs, games), scheduler, partial(warm_up_for, game, [player]))
    with closing(export):
        with ending.guard(), progress_bar() as bar:
            task = bar.add_task("Compiling", total=games)
            with pool as executor:
                bar.reset(task, description="Playing")
                for number, (rows, fault) in enumerate(self_play(match, executor)):
                    if fault:
                        print(f"Game {number} is left out: {fault.detail}", file=sys.stderr)
                    export.add(rows)
                    bar.advance(task)
            if not export.positions:
                ending.fail("no game gave a position to save")
        if export.positions:
            with ending.guard():
                export.save()
                counts = f"{export.positions:,} positions from {export.games:,} games"
                print(f"{output}: {counts}, seed {match.seed}")
    ending.leave()
