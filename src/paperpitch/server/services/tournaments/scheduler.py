"""Keeps events moving: opens and updates their tables, takes in results, and starts each round.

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

from paperpitch.server.services.core import Chore, Core
from paperpitch.server.services.players import Players
from paperpitch.server.services.tables.play import Play
from paperpitch.server.services.tournaments.table_sync import Settling
from paperpitch.server.store import tournaments
from paperpitch.server.store.access import Unavailable
from paperpitch.server.store.schema import tables
from paperpitch.server.store.tournaments import Stored
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tournaments import rounds
from paperpitch.server.tournaments.tournament import Board, Result, Tournament

logger = logging.getLogger(__name__)

CHANCE = random.SystemRandom()

_PAUSE_SECONDS = 1

Change = Callable[[Tournament], object]


class Steward:
    def __init__(self, core: Core, play: Play, players: Players) -> None:
        self._core = core
        self._play = play
        self._settling = Settling(core, play, players)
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
        if lagging := {board.table for board in tournament.unsettled()}:
            settled = await self._settling.settle(tournament, lagging)
            return partial(rounds.note_settled, settled=settled, tables=lagging)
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
        among = tables.c.id.in_([board.table for board in running])
        over = await self._core.database.read(
            select(tables.c.id).where(among, tables.c.status == "over")
        )
        ended = [await self._core.rooms.table(row.id) for row in over]
        return {table.id: rounds.result_of(table.outcome) for table in ended if table.outcome}
