import math
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from paperpitch.cli import _arena as arena
from paperpitch.cli._ending import Ending
from paperpitch.cli._errors import explained, refuse
from paperpitch.cli._game_flags import game_options, with_game_flags

if TYPE_CHECKING:
    from paperpitch.arena.statistics import Sprt

_GAMES, _SPRT_GAMES = 100, 20_000


@with_game_flags
def command(
    game: arena.GameName,
    a: Annotated[str, Argument(metavar="A", help=arena.SIDE)],
    b: Annotated[str, Argument(metavar="B", help="The opponent, named in the same way.")],
    games: Annotated[
        int | None,
        Option(min=1, max=arena.MOST_GAMES, show_default=f"{_GAMES}; {_SPRT_GAMES} with --sprt"),
    ] = None,
    seconds: arena.Seconds = None,
    nodes: arena.Nodes = None,
    clock: arena.GameClock = None,
    openings: arena.Openings = None,
    book: arena.Book = None,
    seed: arena.Seed = None,
    jobs: arena.Jobs = 1,
    scheduler: arena.Scheduler = None,
    sprt: Annotated[
        str | None,
        Option(metavar="ELO0,ELO1", help="Stop once it is clear which A's lead is nearer to."),
    ] = None,
    strict: arena.Strict = False,
    timeout: arena.Timeout = 10,
    save: arena.Save = None,
    resume: arena.Resume = False,
    as_json: arena.AsJson = False,
    **flags: str | None,
) -> None:
    """Play two bots against each other, and say how much stronger A is."""
    from paperpitch.arena.match import play, warm_up_for
    from paperpitch.arena.outside import Limits
    from paperpitch.arena.screening import screened
    from paperpitch.arena.tally import Tally
    from paperpitch.arena.terms import Terms
    from paperpitch.cli._match_text import lines
    from paperpitch.cli._progress import progress_bar

    games = games or (_GAMES if sprt is None else _SPRT_GAMES)
    seed, limits = arena.saved_seed(save, resume, seed), Limits(timeout, strict)
    with explained():
        options = game_options(flags)
        terms = Terms(game, options, games, seconds, nodes, clock, openings, book, seed, limits)
        match = terms.match(terms.sides((a, b)))
    arena.check_workers(jobs, scheduler)
    tally = Tally(match, None if sprt is None else _sprt(sprt))
    ending, news = Ending(), arena.FaultNews()
    pool = arena.workers(min(jobs, games), scheduler, partial(warm_up_for, game, match.sides))
    arena.warn_of_ignored_openings([match])
    saving = arena.archive_for(save, resume, match.sides, terms.settings(match.sides))

    with arena.refusing_broken_sides(), saving as (archive, saved):
        for _, played in saved:
            tally.add(played)
        with ending.guard(), progress_bar() as bar:
            task = bar.add_task("Compiling", total=games)
            with pool as executor:
                bar.reset(task, description="Playing", completed=len(saved))
                rest = play(match, executor, games if tally.is_settled else len(saved))
                for played in screened(
                    rest, lambda one: (match.sides, one), [one for _, one in saved]
                ):
                    played = archive.add(played) if archive else played
                    tally.add(played)
                    news.add(played, match.sides)
                    standing = f"+{tally.wins[0]} -{tally.wins[1]} ={tally.wins[None]}"
                    bar.update(task, advance=1, description=standing)
                    if tally.is_settled:
                        break
        if tally.wins:
            ending.report(tally.summary(), archive, None if as_json else lines)
    ending.leave()


def _sprt(text: str) -> "Sprt":
    from paperpitch.arena.statistics import Sprt

    try:
        elo0, elo1 = map(float, text.split(","))
    except ValueError:
        elo0 = elo1 = math.nan
    if not -1000 <= elo0 < elo1 <= 1000:
        refuse(f"--sprt takes two Elo leads within 1000, lower first, such as 0,20; not {text!r}")
    return Sprt(elo0, elo1)
