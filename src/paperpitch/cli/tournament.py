from functools import partial
from typing import Annotated

from typer import Argument, Option

from paperpitch.cli import _arena as arena
from paperpitch.cli._ending import Ending
from paperpitch.cli._errors import explained, refuse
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
    clock: arena.GameClock = None,
    openings: arena.Openings = None,
    book: arena.Book = None,
    gauntlet: Annotated[
        bool, Option("--gauntlet", help="Only the first side plays the others.")
    ] = False,
    seed: arena.Seed = None,
    jobs: arena.Jobs = 1,
    scheduler: arena.Scheduler = None,
    strict: arena.Strict = False,
    timeout: arena.Timeout = 10,
    save: arena.Save = None,
    resume: arena.Resume = False,
    as_json: arena.AsJson = False,
    **flags: str | None,
) -> None:
    """Play every bot against every other, and rate them."""
    from paperpitch.arena.match import warm_up_for
    from paperpitch.arena.outside import Limits
    from paperpitch.arena.screening import screened
    from paperpitch.arena.terms import Terms
    from paperpitch.arena.tournament import Standings, Tournament, play
    from paperpitch.cli._match_text import tournament_lines
    from paperpitch.cli._progress import progress_bar

    if not 2 <= len(names) <= _MOST_SIDES:
        refuse(f"a tournament has 2 to {_MOST_SIDES} sides, not {len(names)}")
    seed, limits = arena.saved_seed(save, resume, seed), Limits(timeout, strict)
    with explained():
        options = game_options(flags)
        terms = Terms(game, options, games, seconds, nodes, clock, openings, book, seed, limits)
        sides = terms.sides(names)
        tournament = Tournament(sides, terms.match(sides), gauntlet)
        matches = [tournament.match(pairing) for pairing in tournament.pairings]
    names = [side.name for side in sides]
    if repeated := [name for name in names if names.count(name) > 1]:
        refuse(f"{repeated[0]!r} is named twice")
    arena.check_workers(jobs, scheduler)
    standings, total = Standings(tournament), games * len(matches)
    ending, news = Ending(), arena.FaultNews()
    pool = arena.workers(min(jobs, total), scheduler, partial(warm_up_for, game, sides))
    arena.warn_of_ignored_openings(matches)
    # After an odd number of games, more would not follow in the same order.
    settings = terms.settings(sides) | {"gauntlet": gauntlet, "games": games % 2 and games}
    saving = arena.archive_for(save, resume, sides, settings)

    with arena.refusing_broken_sides(), saving as (archive, saved):
        earlier = [(pairing, played) for pairing, played in saved if pairing]
        for pairing, played in earlier:
            standings.add(pairing, played)
        with ending.guard(), progress_bar() as bar:
            task = bar.add_task("Compiling", total=total)
            with pool as executor:
                bar.reset(task, description="Playing", completed=len(earlier))
                results = play(tournament, executor, len(earlier))
                for (a, b), played in screened(results, tournament.with_sides, earlier):
                    played = archive.add(played, (a, b)) if archive else played
                    standings.add((a, b), played)
                    news.add(played, (sides[a], sides[b]))
                    bar.advance(task)
        if standings.games:
            ending.report(standings.summary(), archive, None if as_json else tournament_lines)
    ending.leave()
