"""Applies a tournament's rulings, and its entrants' changes of phone, to its tables.

The tournament is written first. Until a table has followed, its board is among
`Tournament.unsettled`, so a crash in between only delays the table.
"""

import asyncio
from collections.abc import Collection
from functools import partial

from paperpitch.rules.contract import SEATS
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import Players
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import tournaments
from paperpitch.server.tables.table import Table
from paperpitch.server.tournaments import rounds
from paperpitch.server.tournaments.tournament import Board, Tournament


class TableSync:
    def __init__(self, core: Core, play: Play, players: Players) -> None:
        self._core = core
        self._play = play
        self._players = players

    async def settle(self, tournament: Tournament, tables: Collection[str]) -> Tournament:
        """Returns the version of the tournament that these tables agree with.

        It reads the tournament again after every write, since that write may have undone a newer
        one by another process.
        """
        load = partial(tournaments.load, tournament_id=tournament.id)
        while True:
            steps = [self._step(tournament, tournament.board(table)) for table in tables]
            if not any(await asyncio.gather(*steps)):
                return tournament
            _, tournament = await self._core.database.read(load)

    async def _step(self, tournament: Tournament, board: Board) -> bool:
        """Makes one change that the table lacks. False if it lacks none."""
        table = await self._core.cache.table(board.table)
        if board.ruled and board.ruled != (table.outcome and rounds.result_of(table.outcome)):
            await self._play.rule(table.id, *rounds.outcome_of(board.ruled))
            return True
        wanted = await self._holders(tournament, board, table)
        for seat in SEATS:
            if table.seats[seat] != wanted[seat]:
                # When two have swapped phones, one seat must be vacated first.
                taken = wanted[seat] in table.seats
                new = tournament.stand_in(board.seats[seat]) if taken else wanted[seat]
                if new != table.seats[seat]:
                    await self._play.hand_over(table.id, table.seats[seat], new)
                    return True
        return False

    async def _holders(self, tournament: Tournament, board: Board, table: Table) -> list[str]:
        """Who should have each seat. A finished game leaves a guest for the entrant's new phone.

        It stays with an account, whose owner can reach it from any phone.
        """
        holders = tournament.holders()
        wanted = [holders[number] for number in board.seats]
        if table.outcome is None or wanted == list(table.seats):
            return wanted
        people = await self._players.names(table.seats)
        for seat, holder in enumerate(table.seats):
            if people[holder].kind != "guest" or not tournament.entrant(board.seats[seat]).player:
                wanted[seat] = holder
        return wanted if wanted[0] != wanted[1] else list(table.seats)
