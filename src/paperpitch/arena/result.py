"""`paperpitch.match`: a match from Python. What it runs is imported only when it is called."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from paperpitch.bots.contract import Level
from paperpitch.bots.own import OwnPlayer
from paperpitch.records import Record

if TYPE_CHECKING:
    from paperpitch.arena.book import Source


@dataclass(frozen=True)
class MatchResult:
    """From the first side's point of view."""

    wins: int
    losses: int
    draws: int
    score: float
    score_interval: tuple[float, float]
    records: tuple[Record, ...] = field(repr=False)
    summary: dict[str, Any] = field(repr=False)
    """All that `paperpitch match --json` prints."""


def match(
    game: str,
    a: Level | OwnPlayer,
    b: Level | OwnPlayer,
    /,
    *,
    games: int = 100,
    seconds: float | None = None,
    nodes: int | None = None,
    clock: str | None = None,
    openings: int | None = None,
    book: "Source | None" = None,
    names: tuple[str, str] | None = None,
    seed: int | None = None,
    jobs: int = 1,
    **options: Any,
) -> MatchResult:
    """Play two sides against each other in pairs of games, and say how much stronger `a` is.

    A side is a `Bot`, a function of the state and the seat, or anything that the command takes.
    """
    from paperpitch.arena.match import local_pool, play
    from paperpitch.arena.screening import screened
    from paperpitch.arena.tally import Tally
    from paperpitch.arena.terms import Terms, checked_jobs

    terms = Terms(game, options, games, seconds, nodes, clock, openings, book, seed)
    planned = terms.match(terms.sides((a, b), names))
    tally, records = Tally(planned), []
    with local_pool(checked_jobs(jobs, planned)) as executor:
        for played in screened(play(planned, executor), lambda one: (planned.sides, one)):
            tally.add(played)
            records.append(played.record)
    summary = tally.summary()
    wins, losses, draws = (summary[key] for key in ("wins", "losses", "draws"))
    interval = tuple(summary["score_interval"])
    return MatchResult(wins, losses, draws, summary["score"], interval, tuple(records), summary)
