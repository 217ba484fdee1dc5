"""Keeps events moving: opens their tables, takes in results, and starts the next round.

Each step is worked out afresh from the database, and does no harm if it is done twice. So every
process may take it, and a crash between two steps loses nothing.
"""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from functools import partial

from sqlalchemy import select

from paperpitch.club import rounds
from paperpitch.club.tournament import Board, Result, Tournament
from paperpitch.rules.contract import Outcome
from paperpitch.services.core import Chore, Core
from paperpitch.services.play import Play
from paperpitch.services.rooms import Decision
from paperpitch.store import tournaments
from paperpitch.store.access import Unavailable
from paperpitch.store.schema import tables
from paperpitch.store.tournaments import Stored
from paperpitch.tables import ending
from paperpitch.tables.refusal import Refused
from paperpitch.tables.table import Table
from paperpitch.tables.terms import Terms

logger = logging.getLogger(__name__)

CHANCE = random.SystemRandom()

_PAUSE_SECONDS = 1

Change = Callable[[Tournament], object]


class Steward:
    def __init__(self, core: Core, play: Play) -> None:
        self._core = core
        self._play = play
        self.now: Callable[[], float] = time.time
        core.chores.append(Chore(_PAUSE_SECONDS, self.attend_all))

    async def change(self, event: str, change: Change) -> Stored:
        def with_what_follows(tournament: Tournament) -> None:
            change(tournament)
            rounds.advance(tournament, self.now(), CHANCE)

        work = partial(tournaments.change, event=event, alter=with_what_follows)
        return await self._core.database.transact(work)

    async def attend_all(self) -> None:
        for event in await self._core.database.inspect(partial(tournaments.due, now=self.now())):
            try:
                await self.attend(event)
            except Refused:
                pass  # It has just been deleted.
            except Unavailable:
                raise
            except Exception:
                logger.exception("An event could not be attended to, and will be again.")

    async def attend(self, event: str) -> Stored:
        stored = await self._core.database.inspect(partial(tournaments.load, event=event))
        while step := await self._next_step(stored.tournament):
            stored = await self.change(event, step)
        return stored

    async def _next_step(self, tournament: Tournament) -> Change | None:
        """Does the tables' part of what is due, and gives the change that notes it."""
        for index, round_ in enumerate(tournament.rounds):
            if not round_.opened:
                await asyncio.gather(*(self._open(tournament, board) for board in round_.boards))
                return partial(rounds.note_opened, index=index)
        if results := await self._results([b for b in tournament.boards() if b.played is None]):
            return partial(rounds.note_results, results=results)
        if tournament.next_round_at is not None and tournament.next_round_at <= self.now():
            return lambda _: None
        return None

    async def _open(self, tournament: Tournament, board: Board) -> None:
        plan = tournament.plan
        terms = Terms(plan.clock, event=tournament.id)
        await self._play.open_between(board.holders, plan.game, plan.options, terms, board.table)

    async def _results(self, running: list[Board]) -> dict[str, Result]:
        if not running:
            return {}
        await asyncio.gather(
            *(self._end(b.table, rounds.outcome_of(b.ruled)) for b in running if b.ruled)
        )
        among = tables.c.id.in_([board.table for board in running])
        over = await self._core.database.read(
            select(tables.c.id).where(among, tables.c.status == "over")
        )
        ended = [await self._core.rooms.table(row.id) for row in over]
        return {table.id: rounds.result_of(table.outcome) for table in ended if table.outcome}

    async def _end(self, table_id: str, outcome: Outcome) -> None:
        moment = await self._play.uptime.moment()

        async def decide(table: Table) -> Decision:
            return Decision(None if table.outcome else ending.ended(table, *outcome, moment))

        await self._core.rooms.command(table_id, decide)
