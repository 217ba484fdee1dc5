"""A player's insights, from their own tables and the uploads that have their name."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from paperpitch import records, registry
from paperpitch.collection.facts import facts_of
from paperpitch.collection.insights import Insight, Played, insights
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.services.analysis.openings import Openings
from paperpitch.server.services.analysis.reviewer import judged_in
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import roster
from paperpitch.server.store import Row
from paperpitch.server.store import openings as store

MOST_GAMES = 1000
"""Only so many of the latest are studied."""


class Report(NamedTuple):
    games: int
    waiting: int
    """Games that are in the queue for a review."""
    unreviewed: list[str]
    """The tables that nobody has asked a review of, the latest first."""
    insights: list[Insight]


class Insights:
    def __init__(self, core: Core, jobs: AnalysisJobs, openings: Openings) -> None:
        self._core = core
        self._jobs = jobs
        self._openings = openings

    async def games_of(self, player: str) -> list[str]:
        """The games that the player has any of, the most played first."""
        self._core.settings.require("analysis")
        counts = await self._core.database.read(store.games_of, player)
        return sorted(filter(registry.exists, counts), key=lambda game: -counts[game])

    async def report(self, player: str, game: str) -> Report:
        while await self._openings.index_some(player, game, "library"):
            pass
        rows = await self._core.database.read(store.own_games, player, game, MOST_GAMES)
        names = await roster.names_for_records(
            self._core, list({r.opponent for r in rows} - {None})
        )
        return Report(
            len(rows),
            sum(row.place is not None for row in rows),
            [row.source for row in rows if row.moves is None],
            await self._jobs.search(game, _studied, rows[::-1], names) if rows else [],
        )


def _studied(rows: Sequence[Row], names: Mapping[str, str]) -> list[Insight]:
    games = []
    for row in rows:
        (record,) = records.read(row.record.decode())
        facts = facts_of(record)
        opponent = names.get(row.opponent) or facts.names[1 - row.seat]
        judged = judged_in(row) if row.moves and row.done == row.moves else None
        games.append(Played(row.source, record, row.seat, opponent, facts.date, judged))
    return insights(games)
