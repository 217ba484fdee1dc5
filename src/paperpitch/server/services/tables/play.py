"""What a player can do at a table."""

import asyncio
import random
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypedDict

from paperpitch.rules import game_named
from paperpitch.rules.contract import State, View
from paperpitch.server.services.core import Core
from paperpitch.server.services.runtime import jobs
from paperpitch.server.services.runtime.uptime import Uptime
from paperpitch.server.services.tables.cache import Decided, Decision
from paperpitch.server.services.tables.timekeeper import Timekeeper
from paperpitch.server.tables import ending, moving, offers, seating, timing
from paperpitch.server.tables.events import Fact, Offer, RematchBegun
from paperpitch.server.tables.moment import Moment
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.terms import USUAL, SetUp, Terms

_CHANCE = random.SystemRandom()

_Rule = Callable[[Table, int, Moment], Fact | None]


class Receipt(TypedDict):
    seat: int
    number: int
    seq: int


class Play:
    def __init__(self, core: Core) -> None:
        self._cache = core.cache
        self._workers = core.workers
        self._broadcaster = core.broadcaster
        self.uptime = Uptime(core.database)
        self.timekeeper = Timekeeper(core, self.uptime)

    async def open(
        self,
        player: str,
        game: str,
        options: Mapping[str, object],
        opponent: str,
        terms: Terms = USUAL,
        invited: str | None = None,
        set_up: SetUp | None = None,
    ) -> Table:
        """`opponent` is "friend", "screen", or a computer's name. `invited` names the friend."""
        other = {"friend": None, "screen": player}.get(opponent, opponent)
        opened = seating.open_table(
            game_named(game), options, player, other, _CHANCE, terms, invited, set_up
        )
        return await self._cache.open(opened)

    async def open_between(
        self,
        seats: Sequence[str],
        game: str,
        options: Mapping[str, object],
        terms: Terms = USUAL,
        table_id: str | None = None,
    ) -> Table:
        """Seats two players in this order. If a table has `table_id` already, gives that one."""
        opened = seating.pair(game_named(game), options, seats, _CHANCE, terms)
        return await self._cache.open(opened, table_id)

    async def look(self, table_id: str, player: str | None, away: bool = False) -> Table:
        """The table once what was overdue has happened. Unless `away`, the player has come."""
        table = await self._cache.table(table_id)
        moment = await self.uptime.moment()
        seconds = timing.seconds_to_lapse(table, moment)
        if (seconds is not None and seconds < 0) or "rematch" in table.offers:
            table = await self.timekeeper.settle(table_id, None if away else player)
        if not away and seating.arrive(table, player, moment):
            return await self._obey(table_id, lambda table: seating.arrive(table, player, moment))
        return table

    async def attend(self, table_id: str, player: str | None) -> Table:
        """The player sees the board: they have come, and any cover is lifted."""
        await self.look(table_id, player)
        moment = await self.uptime.moment()
        return await self._obey(table_id, lambda table: seating.lift_cover(table, player, moment))

    async def sit(self, table_id: str, player: str) -> Table:
        present = await self._broadcaster.present(table_id)
        return await self._obey(
            table_id, lambda table: seating.sit(table, player, present, _CHANCE)
        )

    async def decline_challenge(self, table_id: str, player: str) -> Table:
        moment = await self.uptime.moment()
        return await self._obey(
            table_id, lambda table: ending.decline_challenge(table, player, moment)
        )

    async def hand_over(self, table_id: str, old: str, new: str) -> Table:
        """Moves a player's seat, in a running game or a finished one, to another id."""
        return await self._obey(table_id, lambda table: seating.hand_over(table, old, new))

    async def rule(self, table_id: str, winner: int | None, reason: str = "declared") -> Table:
        """Gives a tournament's game its organiser's result."""
        moment = await self.uptime.moment()
        return await self._obey(table_id, lambda table: ending.rule(table, winner, reason, moment))

    def move(
        self,
        table_id: str,
        player: str | None,
        seat: int | None,
        move: str,
        number: int,
        moment: Moment | None = None,
    ) -> asyncio.Future[Receipt]:
        """Every move is made here, whether it comes by HTTP, on a socket or from the computer."""
        arrival = moment or self.uptime.known_moment()
        if arrival is None:
            return asyncio.create_task(
                self._move_after_outage(table_id, player, seat, move, number)
            )

        def decide(table: Table) -> Decided:
            mover = seating.acting_seat(table, player, seat)
            if earlier := moving.repeated(table, mover, move, number):
                return Decision(None, answer={"seat": mover, "number": number, "seq": earlier.seq})
            timing.check_in_time(table, arrival)
            if table.game.simulated:
                return self._simulated(table, mover, move, arrival)
            return _played(table, mover, move, arrival, *jobs.play(table.state, mover, move))

        return self._cache.submit(table_id, decide)

    async def resign(self, table_id: str, player: str | None, seat: int | None) -> Table:
        return await self._act_in_time(table_id, player, seat, ending.resign)

    async def claim(self, table_id: str, player: str | None, seat: int | None) -> Table:
        return await self._act(table_id, player, seat, timing.claim)

    async def abort(self, table_id: str, player: str | None) -> Table:
        moment = await self.uptime.moment()
        return await self._obey(table_id, lambda table: ending.abort(table, player, moment))

    async def call_off(self, table_id: str) -> Table:
        """Ends a game with no result, however far it has got."""
        moment = await self.uptime.moment()
        return await self._obey(
            table_id,
            lambda table: None if table.outcome else ending.ended(table, None, "aborted", moment),
        )

    async def withdraw(self, table_id: str, player: str, resign: bool) -> Table:
        moment = await self.uptime.moment()
        return await self._obey(
            table_id, lambda table: ending.withdraw(table, player, resign, moment)
        )

    async def draw(
        self, table_id: str, player: str | None, seat: int | None, accept: bool | None = None
    ) -> Table:
        """Offers a draw, or accepts the other side's offer."""
        return await self._act_in_time(table_id, player, seat, partial(offers.draw, accept=accept))

    async def takeback(
        self,
        table_id: str,
        player: str | None,
        seat: int | None,
        number: int | None,
        accept: bool | None = None,
    ) -> Table:
        """Asks for a takeback, or grants the other side's."""

        def rule(table: Table, asker: int, moment: Moment) -> Fact | None:
            return offers.takeback(table, asker, number, moment, accept)

        return await self._act_in_time(table_id, player, seat, rule)

    async def decline(
        self, table_id: str, player: str | None, seat: int | None, offer: Offer
    ) -> Table:
        def rule(table: Table) -> Fact | None:
            return offers.decline(table, seating.acting_seat(table, player, seat), offer)

        return await self._obey(table_id, rule)

    async def rematch(
        self, table_id: str, player: str | None, seat: int | None, accept: bool | None = None
    ) -> Table:
        """Offers a rematch, or accepts the other side's offer."""
        await self.look(table_id, player)

        async def decide(table: Table) -> Decision:
            asker = seating.acting_seat(table, player, seat)
            offers.check_rematch(table)
            if table.rematch:
                return Decision(None)
            if not offers.agreed(table, asker, "rematch", accept):
                return Decision(offers.rematch(table, asker))
            opened = ending.rematch(table, player, _CHANCE)
            again = await self._cache.open(opened, ending.rematch_id(table.id))
            return Decision(RematchBegun(again.id))

        return await self._cache.command(table_id, decide)

    async def _move_after_outage(
        self, table_id: str, player: str | None, seat: int | None, move: str, number: int
    ) -> Receipt:
        """The last heartbeat is old, so the database must first say how long the outage was."""
        return await self.move(table_id, player, seat, move, number, await self.uptime.moment())

    async def _simulated(self, table: Table, mover: int, move: str, arrival: Moment) -> Decision:
        played = await self._workers.simulate(table.game, jobs.play, table.state, mover, move)
        return _played(table, mover, move, arrival, *played)

    async def _act_in_time(
        self, table_id: str, player: str | None, seat: int | None, rule: _Rule
    ) -> Table:
        def checked(table: Table, actor: int, moment: Moment) -> Fact | None:
            timing.check_in_time(table, moment)
            return rule(table, actor, moment)

        return await self._act(table_id, player, seat, checked)

    async def _act(self, table_id: str, player: str | None, seat: int | None, rule: _Rule) -> Table:
        moment = await self.uptime.moment()
        return await self._obey(
            table_id, lambda table: rule(table, seating.acting_seat(table, player, seat), moment)
        )

    async def _obey(self, table_id: str, rule: Callable[[Table], Fact | None]) -> Table:
        return await self._cache.command(table_id, lambda table: Decision(rule(table)))


def _played(
    table: Table, mover: int, move: str, arrival: Moment, after: State, animation: View | None
) -> Decision:
    moved = moving.moved(mover, move, after, table.clocks.excused(arrival, time.time()))
    receipt: Receipt = {"seat": mover, "number": table.next_numbers[mover], "seq": table.seq + 1}
    return Decision(moved, animation, after, receipt)
