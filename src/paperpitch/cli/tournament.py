from functools import partial
from typing import Annotated

from typer import Argument, Option

from paperpitch.cli import _arena as arena
from paperpitch.cli._ending import Ending
from paperpitch.cli._errors import refuse
from paperpitch.cli._game_flags import game_options, with_game_flags

_MOST_SIDES = 32


@with_game_flags
def command(
    game: arena.GameName,
    names: Annotated[list[str], Argument(metavar="SIDE...", help=arena.SIDE)],
    games: Annotated[
        int, Option(min=1, max=arena.MOST_GAMES, help="Games between every two sides.")
    ] = 40,
    seconds: arena.Seconds = None,
    nodes: arena.Nodes = None,
    openings: arena.Openings = 4,
    seed: arena.Seed = None,
    jobs: arena.Jobs = 1,
    scheduler: arena.Scheduler = None,
    strict: arena.Strict = False,
    timeout: arena.Timeout = 10,
    save: arena.Save = None,
    as_json: arena.AsJson = False,
    **flags: str | None,
) -> None:
    """Play every bot against every other, and rate them."""
    from paperpitch.arena.match import warm_up_for
    from paperpitch.arena.screening import screened
    from paperpitch.arena.tournament import Standings, Tournament, play
    from paperpitch.cli._match_text import tournament_lines
    from paperpitch.cli._progress import progress_bar

    if not 2 <= len(names) <= _MOST_SIDES:
        refuse(f"a tournament has 2 to {_MOST_SIDES} sides, not {len(names)}")
    if repeated := [name for name in names if names.count(name) > 1]:
        refuse(f"{repeated[0]!r} is named twice")
    options = game_options(flags)
    sides = arena.sides_named(names, game, options, (seconds, nodes), timeout, strict)
    arena.check_workers(jobs, scheduler)
    tournament = Tournament(game, sides, games, arena.seed_or_fresh(seed), options, openings)
    standings, total = Standings(tournament), games * len(tournament.pairings)
    ending, news = Ending(), arena.FaultNews()
    pool = arena.workers(min(jobs, total), scheduler, partial(warm_up_for, game, sides))
    arena.warn_of_ignored_openings(map(tournament.match, tournament.pairings))

    with arena.refusing_broken_sides(), arena.archive_for(save, sides) as archive:
        with ending.guard(), progress_bar() as bar:
            task = bar.add_task("Compiling", total=total)
            with pool as executor:
                bar.reset(task, description="Playing")
                results = play(tournament, executor)
                for (a, b), played in screened(results, tournament.with_sides):
                    if archive:
                        archive.add(played, f"{a + 1}v{b + 1}-")
                    standings.add((a, b), played)
                    news.add(played, (sides[a], sides[b]))
                    bar.advance(task)
        if standings.games:
            ending.report(standings.summary(), archive, None if as_json else tournament_lines)
    ending.leave()
