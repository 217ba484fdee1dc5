import json
import math
import random
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from paperpitch.cli._errors import explained, refuse
from paperpitch.cli._game_flags import game_options, with_game_flags

if TYPE_CHECKING:
    from paperpitch.arena.archive import Archive
    from paperpitch.arena.match import Match
    from paperpitch.arena.statistics import Sprt
    from paperpitch.arena.tally import Tally

_SIDE = "random, greedy, level1 to level5, level5:nodes=N,seconds=S, or cmd:COMMAND."
_GAMES, _SPRT_GAMES, _MOST_GAMES = 100, 20_000, 100_000
_INTERRUPTED_STATUS = 130


@with_game_flags
def command(
    game: Annotated[str, Argument(metavar="GAME", help="bounce, longline, paperball or cards.")],
    a: Annotated[str, Argument(metavar="A", help=_SIDE)],
    b: Annotated[str, Argument(metavar="B", help="The opponent, named in the same way.")],
    games: Annotated[
        int | None,
        Option(min=1, max=_MOST_GAMES, show_default=f"{_GAMES}; {_SPRT_GAMES} with --sprt"),
    ] = None,
    seconds: Annotated[
        float | None, Option(help="Seconds a turn, for a level with no settings of its own.")
    ] = None,
    nodes: Annotated[
        int | None, Option(help="Positions a turn, likewise. Such a match repeats exactly.")
    ] = None,
    openings: Annotated[
        int, Option(min=0, max=100, help="Random turns that start each pair of games.")
    ] = 4,
    seed: Annotated[int | None, Option(show_default="a fresh one")] = None,
    jobs: Annotated[int, Option(min=1, max=256, help="Games played at once.")] = 1,
    sprt: Annotated[
        str | None,
        Option(metavar="ELO0,ELO1", help="Stop once it is clear which A's lead is nearer to."),
    ] = None,
    strict: Annotated[
        bool, Option("--strict", help="Hold cmd: bots to CodinGame's 1 s and then 0.2 s.")
    ] = False,
    timeout: Annotated[
        float, Option(min=0.001, max=3600, help="Seconds after which a silent cmd: bot has hung.")
    ] = 10,
    save: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Keep the games, the summary and bots' standard error."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the summary as a JSON line.")] = False,
    **flags: str | None,
) -> None:
    """Play two bots against each other, and say how much stronger A is."""
    from paperpitch.arena.codingame import Clock, Command
    from paperpitch.arena.match import Match
    from paperpitch.arena.sides import side_named
    from paperpitch.arena.tally import Tally
    from paperpitch.bots import checked_budget
    from paperpitch.cli._match_text import lines
    from paperpitch.rules import new

    if math.isnan(timeout):
        refuse("--timeout must be a number")
    options = game_options(flags)
    with explained():
        start, budget = new(game, **options), checked_budget(seconds, nodes)
        first, second = (side_named(text, start, budget, Clock(timeout, strict)) for text in (a, b))
    games = games or (_GAMES if sprt is None else _SPRT_GAMES)
    seed = random.randrange(10**9) if seed is None else seed
    match = Match(game, (first, second), games, seed, options, openings)
    tally = Tally(match, None if sprt is None else _sprt(sprt))
    has_logs = any(isinstance(side, Command) for side in match.sides)
    archive = _archive(save) if save or has_logs else None

    finished = _play(match, min(jobs, games), tally, archive)
    if tally.wins:
        summary = {**tally.summary(), "saved": archive and str(archive.folder)}
        print(json.dumps(summary) if as_json else "\n".join(lines(summary)))
        if archive:
            archive.finish(summary)
    if not finished:
        raise typer.Exit(_INTERRUPTED_STATUS)


def _sprt(text: str) -> "Sprt":
    from paperpitch.arena.statistics import Sprt

    try:
        elo0, elo1 = map(float, text.split(","))
    except ValueError:
        elo0 = elo1 = math.nan
    if not -1000 <= elo0 < elo1 <= 1000:
        refuse(f"--sprt takes two Elo leads within 1000, lower first, such as 0,20; not {text!r}")
    return Sprt(elo0, elo1)


def _archive(folder: Path | None) -> "Archive":
    import tempfile

    from paperpitch.arena.archive import Archive

    try:
        return Archive(folder or Path(tempfile.mkdtemp(prefix="paperpitch-match-")))
    except FileExistsError as error:
        refuse(f"{error.filename} already exists; give --save a new folder")
    except OSError as error:
        refuse(f"cannot save in {folder}: {error.strerror}")


def _play(match: "Match", jobs: int, tally: "Tally", archive: "Archive | None") -> bool:
    """False if it was interrupted."""
    from paperpitch.arena.match import play, warm_up
    from paperpitch.arena.pool import local_pool
    from paperpitch.cli._progress import progress_bar

    try:
        with progress_bar() as bar, local_pool(jobs) as executor:
            task = bar.add_task("Compiling", total=match.games)
            warm_up(match.game)  # Once here, so that the workers find it in the cache.
            bar.reset(task, description="Playing")
            for played in play(match, executor):
                if archive:
                    archive.add(played)
                tally.add(played)
                standing = f"+{tally.wins[0]} -{tally.wins[1]} ={tally.wins[None]}"
                bar.update(task, advance=1, description=standing)
                if tally.verdict:
                    break
    except KeyboardInterrupt:
        return False
    return True
