"""Joining and leaving."""

from collections.abc import Callable

from paperpitch.club.tournament import MOST_PLAYERS, Entrant, Tournament
from paperpitch.i18n.message import Message
from paperpitch.tables.refusal import Refused


class Register:
    """The list of one event's entrants. Names with the same `handle` count as the same."""

    def __init__(self, tournament: Tournament, handle: Callable[[str], str]) -> None:
        self._tournament = tournament
        self._handle = handle

    def join(self, player: str, name: str) -> None:
        """After the start this only knocks, unless the organiser has put the name down."""
        tournament = self._tournament
        tournament.check_not_over()
        own, namesake = tournament.entrant_of(player), self._named(name)
        if own:
            own.knocking = not own.active
        elif namesake and namesake.player is None:
            namesake.player, namesake.knocking = player, not namesake.active
        else:
            entrant = self.add(name)
            entrant.player = player
            entrant.active, entrant.knocking = not tournament.rounds, bool(tournament.rounds)

    def add(self, name: str) -> Entrant:
        tournament = self._tournament
        tournament.check_not_over()
        self._check_free(name)
        if len(tournament.entrants) >= (most := MOST_PLAYERS[tournament.plan.system]):
            cause = Message("this event is full: the limit on players is {most}", most=most)
            raise Refused("event-full", cause)
        tournament.entered += 1
        tournament.entrants.append(Entrant(tournament.entered, name, None))
        return tournament.entrants[-1]

    def rename(self, number: int, name: str) -> None:
        entrant = self._tournament.entrant(number)
        if self._named(name) is not entrant:
            self._check_free(name)
        entrant.name = name

    def let_in(self, number: int) -> None:
        self._tournament.check_not_over()
        entrant = self._tournament.entrant(number)
        entrant.active, entrant.knocking = True, False

    def release(self, number: int) -> None:
        """Frees the name, so that its owner can join again from another phone."""
        entrant = self._tournament.entrant(number)
        entrant.player, entrant.knocking = None, False

    def remove(self, number: int) -> None:
        """Finished games stand, and a running one is lost."""
        tournament = self._tournament
        entrant = tournament.entrant(number)
        entrant.active = entrant.knocking = False
        if number not in tournament.drawn():
            tournament.entrants.remove(entrant)
        for board in tournament.boards():
            if number in board.seats and not board.result:
                board.ruled = "0-1" if board.seats[0] == number else "1-0"

    def leave(self, player: str) -> None:
        if entrant := self._tournament.entrant_of(player):
            self.remove(entrant.number)

    def forget(self, player: str) -> None:
        """For a player who is being deleted: only a number stays in the results."""
        if entrant := self._tournament.entrant_of(player):
            entrant.name, entrant.player = f"#{entrant.number}", None
            self.remove(entrant.number)

    def _named(self, name: str) -> Entrant | None:
        handle = self._handle(name)
        return next((e for e in self._tournament.entrants if self._handle(e.name) == handle), None)

    def _check_free(self, name: str) -> None:
        if self._named(name):
            cause = Message("someone here has that name already; add a letter of the surname")
            raise Refused("name-taken", cause)
