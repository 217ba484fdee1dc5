"""Tournaments that an organiser runs. The arcade's pages call them events."""

import time
from functools import partial

from paperpitch.i18n.message import Message
from paperpitch.rules import game_named
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import Players
from paperpitch.server.services.players.names import Name, handle_of
from paperpitch.server.services.runtime.rate_limiter import RateLimiter
from paperpitch.server.services.tables.play import Play
from paperpitch.server.services.tournaments.games import Games
from paperpitch.server.services.tournaments.scheduler import CHANCE, Change, Scheduler
from paperpitch.server.store import tournaments
from paperpitch.server.store.tournaments import Stored
from paperpitch.server.tables import seating
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tournaments.codes import code_in, new_code, new_id
from paperpitch.server.tournaments.entry import Register
from paperpitch.server.tournaments.tournament import Plan, Tournament
from paperpitch.server.tournaments.view import TournamentView

_LISTED = 20
_VIEWS_KEPT = 32


def register(tournament: Tournament) -> Register:
    return Register(tournament, lambda name: handle_of(Name(name)))


class Tournaments:
    def __init__(self, core: Core, play: Play, players: Players, limiter: RateLimiter) -> None:
        self._database = core.database
        self._limiter = limiter
        self.scheduler = Scheduler(core, play, players)
        self.games = Games(core)
        self._views: dict[str, tuple[int, TournamentView]] = {}

    async def create(self, organiser: str, address: str, plan: Plan) -> Tournament:
        tournament_id = new_id(CHANCE)
        # What a table would refuse is refused now, and not when thirty players wait for one.
        terms = Terms(plan.clock, event=tournament_id)
        seating.pair(game_named(plan.game), plan.options, [organiser] * 2, CHANCE, terms)
        await self._limiter.spend("events", address)
        while True:
            tournament = Tournament(tournament_id, new_code(CHANCE), organiser, plan, time.time())
            if await self._database.transact(tournaments.add, tournament):
                return tournament

    async def with_code(self, typed: str, address: str) -> Tournament | None:
        """A right code is counted too, or one who is past the limit could go on guessing."""
        await self._limiter.spend("event-codes", address)
        if (code := code_in(typed)) is None:
            return None
        found = await self._database.read(tournaments.with_code, code)
        return None if found is None or found.over else found

    async def version(self, tournament_id: str) -> int:
        return await self._database.read(tournaments.version, tournament_id)

    async def load(self, tournament_id: str) -> Stored:
        return await self._database.read(tournaments.load, tournament_id)

    def view_of(self, stored: Stored) -> TournamentView:
        """Each event's latest view is kept, since all of its phones ask for that one."""
        version, view = self._views.pop(stored.tournament.id, (None, None))
        if view is None or version != stored.version:
            view = TournamentView(stored.tournament)
        self._views[stored.tournament.id] = stored.version, view
        if len(self._views) > _VIEWS_KEPT:
            del self._views[next(iter(self._views))]
        return view

    async def current_view(self, tournament_id: str, version: int) -> tuple[int, TournamentView]:
        """With its own version, which is at least `version`."""
        if (kept := self._views.get(tournament_id)) and kept[0] >= version:
            return kept
        stored = await self.load(tournament_id)
        return stored.version, self.view_of(stored)

    async def of_player(self, player: str) -> list[Tournament]:
        """The latest that they organise, have entered, or wait to be moved into."""
        latest = partial(tournaments.of_player, player=player, most=_LISTED)
        return [
            one
            for one in await self._database.read(latest)
            if one.organiser == player or one.entrant_of(player) or one.claimed_by(player)
        ]

    async def organised(self, tournament_id: str, player: str) -> Tournament:
        """Refuses anyone but its organiser."""
        _, tournament = await self.load(tournament_id)
        if tournament.organiser != player:
            cause = Message("only the organiser can do that, in the browser that made the event")
            raise Refused("not-organiser", cause)
        return tournament

    async def change(self, tournament_id: str, change: Change) -> Stored:
        """Results are taken in first, so that one who wins and leaves at once keeps the win."""
        await self.scheduler.attend(tournament_id)
        await self.scheduler.change(tournament_id, change)
        return await self.scheduler.attend(tournament_id)

    async def delete(self, tournament_id: str) -> None:
        """Its running games are left to their clocks."""
        await self._database.transact(tournaments.delete, tournament_id)
        self._views.pop(tournament_id, None)
