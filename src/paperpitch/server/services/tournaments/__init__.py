"""Tournaments that an organiser runs. Players know them as events."""

import time
from functools import partial

from paperpitch.i18n.message import Message
from paperpitch.rules import game_named
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import Players
from paperpitch.server.services.players.names import Name, handle_of
from paperpitch.server.services.runtime.rate_limiter import Guards
from paperpitch.server.services.tables.play import Play
from paperpitch.server.services.tournaments.games import Games
from paperpitch.server.services.tournaments.personal_data import BELONGINGS
from paperpitch.server.services.tournaments.scheduler import CHANCE, Change, Steward
from paperpitch.server.store import tournaments
from paperpitch.server.store.tournaments import Stored
from paperpitch.server.tables import seating
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tournaments.codes import code_in, new_code, new_id
from paperpitch.server.tournaments.entry import Register
from paperpitch.server.tournaments.tournament import Plan, Tournament

_LISTED = 20


def register(tournament: Tournament) -> Register:
    return Register(tournament, lambda name: handle_of(Name(name)))


class Club:
    def __init__(self, core: Core, play: Play, players: Players, guards: Guards) -> None:
        self._database = core.database
        self._guards = guards
        self.steward = Steward(core, play, players)
        self.games = Games(core)
        players.belongings.append(BELONGINGS)

    async def create(self, organiser: str, address: str, plan: Plan) -> Tournament:
        event = new_id(CHANCE)
        # What a table would refuse is refused now, and not when thirty players wait for one.
        terms = Terms(plan.clock, event=event)
        seating.pair(game_named(plan.game), plan.options, [organiser] * 2, CHANCE, terms)
        await self._guards.spend("events", address)
        while True:
            tournament = Tournament(event, new_code(CHANCE), organiser, plan, time.time())
            if await self._database.transact(partial(tournaments.add, tournament=tournament)):
                return tournament

    async def with_code(self, typed: str, address: str) -> Tournament | None:
        """A right code is counted too, or one who is past the limit could go on guessing."""
        await self._guards.spend("event-codes", address)
        if (code := code_in(typed)) is None:
            return None
        found = await self._database.inspect(partial(tournaments.with_code, code=code))
        return None if found is None or found.over else found

    async def version(self, event: str) -> int:
        return await self._database.inspect(partial(tournaments.version, event=event))

    async def load(self, event: str) -> Stored:
        return await self._database.inspect(partial(tournaments.load, event=event))

    async def of_player(self, player: str) -> list[Tournament]:
        """The latest that they organise, have entered, or wait to be moved into."""
        latest = partial(tournaments.of_player, player=player, most=_LISTED)
        return [
            one
            for one in await self._database.inspect(latest)
            if one.organiser == player or one.entrant_of(player) or one.claimed_by(player)
        ]

    async def organised(self, event: str, player: str) -> Tournament:
        """Refuses anyone but its organiser."""
        _, tournament = await self.load(event)
        if tournament.organiser != player:
            cause = Message("only the organiser can do that, in the browser that made the event")
            raise Refused("not-organiser", cause, 403)
        return tournament

    async def change(self, event: str, change: Change) -> Stored:
        """Results are taken in first, so that one who wins and leaves at once keeps the win."""
        await self.steward.attend(event)
        await self.steward.change(event, change)
        return await self.steward.attend(event)

    async def delete(self, event: str) -> None:
        """Its running games are left to their clocks."""
        await self._database.transact(partial(tournaments.delete, event=event))
