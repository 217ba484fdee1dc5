"""Opens and updates a tournament's tables, collects their results, and starts each round.

Each step is worked out afresh from the database, and does no harm if it is done twice. So every
process may take it, and a crash between two steps loses nothing.
"""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from functools import partial

from paperpitch.server.services.core import Core
from paperpitch.server.services.players import Players
from paperpitch.server.services.tables.play import Play
from paperpitch.server.services.tournaments.table_sync import TableSync
from paperpitch.server.store import tournaments
from paperpitch.server.store.access import Unavailable
from paperpitch.server.store.tournaments import Stored
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tournaments import rounds
from paperpitch.server.tournaments.tournament import Board, Result, Tournament

logger = logging.getLogger(__name__)

CHANCE = random.SystemRandom()

PAUSE_SECONDS = 1

Change = Callable[[Tournament], object]


class Scheduler:
    def __init__(self, core: Core, play: Play, players: Players) -> None:
        self._core = core
        self._play = play
        self._table_sync = TableSync(core, play, players)
        self.now: Callable[[], float] = time.time

    async def change(self, tournament_id: str, change: Change) -> Stored:
        def with_what_follows(tournament: Tournament) -> None:
            change(tournament)
            rounds.advance(tournament, self.now(), CHANCE)

        work = partial(tournaments.change, tournament_id=tournament_id, alter=with_what_follows)
        return await self._core.database.transact(work)

    async def attend_all(self) -> None:
        for tournament_id in await self._core.database.read(tournaments.due, self.now()):
            try:
                await self.attend(tournament_id)
            except Refused:
                pass  # It has just been deleted.
            except Unavailable:
                raise
            except Exception:
                logger.exception("An event could not be attended to, and will be again.")

    async def attend(self, tournament_id: str) -> Stored:
        stored = await self._core.database.read(tournaments.load, tournament_id)
        while step := await self._next_step(stored.tournament):
            stored = await self.change(tournament_id, step)
        return stored

    async def _next_step(self, tournament: Tournament) -> Change | None:
        """Does the tables' part of what is due, and gives the change that notes it."""
        for index, round_ in enumerate(tournament.rounds):
            if not round_.opened:
                await asyncio.gather(*(self._open(tournament, board) for board in round_.boards))
                return partial(rounds.note_opened, index=index)
        if lagging := {board.table for board in tournament.unsettled()}:
            settled = await self._table_sync.settle(tournament, lagging)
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
        over = await self._core.log.finished([board.table for board in running])
        ended = [await self._core.cache.table(table_id) for table_id in over]
        return {table.id: rounds.result_of(table.outcome) for table in ended if table.outcome}
