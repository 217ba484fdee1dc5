"""Joining, leaving, and moving to another phone."""

from collections.abc import Callable

from paperpitch.i18n.message import Message
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tournaments.tournament import MOST_PLAYERS, NOBODY, Bar, Entrant, Tournament


class Register:
    """The list of one tournament's entrants. Names with the same `handle` count as the same."""

    def __init__(self, tournament: Tournament, handle: Callable[[str], str]) -> None:
        self._tournament = tournament
        self._handle = handle

    def join(self, player: str, name: str) -> None:
        """Enters the player. After the start, or if they are barred, it asks the organiser."""
        tournament = self._tournament
        tournament.check_not_over()
        if own := tournament.entrant_of(player):
            if not own.active:
                self._knock(own, player)
        elif namesake := self._named(name):
            if not namesake.open:
                cause = Message("that name is in this event already, on another phone")
                raise Refused("name-taken", cause)
            self.claim(player, name)
        elif tournament.rounds or self._is_barred(player, name):
            self._knock(self.add(name), player)
        else:
            self._hand(self.add(name), player)

    def claim(self, player: str, name: str) -> None:
        """Takes an open name at once. For any other, it asks the organiser."""
        tournament = self._tournament
        tournament.check_not_over()
        entrant = self._named(name)
        if entrant is None or tournament.entrant_of(player):
            self.join(player, name)
        elif entrant.open and not any(bar.player == player for bar in tournament.barred):
            self._hand(entrant, player)
            entrant.reserved = True
        elif entrant.claimant in (None, player):
            self._check_organiser()
            self._clear(player)
            entrant.claimant = player
        else:
            cause = Message("another phone has asked for that name; speak to the organiser")
            raise Refused("name-claimed", cause)

    def leave(self, player: str) -> None:
        """A name that was only tapped goes back on the list, since it may be somebody else's."""
        self._clear(player)
        if entrant := self._tournament.entrant_of(player):
            unplayed = entrant.number not in self._tournament.drawn()
            if entrant.moving or (entrant.reserved and unplayed):
                self.give_back(player)
            else:
                self._withdraw(entrant)

    def give_back(self, player: str) -> None:
        """The name stays in the tournament, with its points and its game, for its owner to take."""
        if entrant := self._tournament.entrant_of(player):
            entrant.player, entrant.moving = None, False
            if not entrant.active:
                self._withdraw(entrant)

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
        """One who has played can be brought back even after the end, so that it can go on."""
        entrant = self._tournament.entrant(number)
        if number not in self._tournament.drawn():
            self._tournament.check_not_over()
        entrant.active, entrant.knocking = True, False
        if entrant.player:
            self._clear(entrant.player)

    def release(self, number: int) -> None:
        """Opens the name to another phone. Until one takes it, the old phone plays on."""
        entrant = self._tournament.entrant(number)
        entrant.moving = entrant.player is not None

    def keep(self, number: int) -> None:
        """Calls off a move to another phone, whoever began it."""
        entrant = self._tournament.entrant(number)
        entrant.moving = False
        self._turn_claimant_away(entrant)

    def move(self, number: int) -> None:
        """Gives the name to the phone that has asked for it."""
        entrant = self._tournament.entrant(number)
        if entrant.claimant:
            self._hand(entrant, entrant.claimant)
            self.let_in(number)

    def remove(self, number: int) -> None:
        """From now on, neither the phone nor the name gets in without the organiser."""
        tournament = self._tournament
        entrant = tournament.entrant(number)
        if player := entrant.player:
            tournament.notices[player] = "turned-away" if entrant.knocking else "removed"
            if entrant.active and (bar := Bar(player, entrant.name)) not in tournament.barred:
                tournament.barred.append(bar)
        self._withdraw(entrant)

    def sign_in(self, guest: str, account: str) -> None:
        """The account takes the guest's place, unless it has entered the tournament already."""
        tournament = self._tournament
        if tournament.organiser == guest:
            tournament.organiser = account
        for bar in tournament.barred:
            if bar.player == guest:
                bar.player = account
        self._clear(guest)
        if (entrant := tournament.entrant_of(guest)) and not tournament.entrant_of(account):
            self._clear(account)
            entrant.player = account

    def forget(self, player: str) -> None:
        """For a player who is being deleted: only a number stays in the results."""
        tournament = self._tournament
        self._clear(player)
        tournament.barred = [bar for bar in tournament.barred if bar.player != player]
        if entrant := tournament.entrant_of(player):
            entrant.name, entrant.player = f"#{entrant.number}", None
            self._withdraw(entrant)

    def forget_organiser(self) -> None:
        """The tournament plays on by itself, and whatever waited for the organiser is dropped."""
        tournament = self._tournament
        tournament.organiser, tournament.plan.automatic = NOBODY, True
        present = tournament.present()
        for entrant in list(tournament.entrants):
            entrant.claimant = None
            if entrant.number not in present:
                self._withdraw(entrant)

    def _hand(self, entrant: Entrant, player: str) -> None:
        self._clear(player)
        if entrant.player not in (None, player):
            self._tournament.notices[entrant.player] = "moved"
        entrant.player, entrant.moving = player, False

    def _knock(self, entrant: Entrant, player: str) -> None:
        self._check_organiser()
        self._hand(entrant, player)
        entrant.active, entrant.knocking = False, True

    def _withdraw(self, entrant: Entrant) -> None:
        """Finished games stand, and a running one is lost."""
        tournament = self._tournament
        entrant.active = entrant.knocking = entrant.moving = False
        self._turn_claimant_away(entrant)
        if entrant.number not in tournament.drawn():
            tournament.entrants.remove(entrant)
        if board := tournament.running_board(entrant.number):
            board.ruled = "0-1" if board.seats[0] == entrant.number else "1-0"

    def _turn_claimant_away(self, entrant: Entrant) -> None:
        if entrant.claimant:
            self._tournament.notices[entrant.claimant] = "turned-away"
            entrant.claimant = None

    def _clear(self, player: str) -> None:
        """Drops what this phone has asked for, and what it was being told."""
        self._tournament.notices.pop(player, None)
        if claimed := self._tournament.claimed_by(player):
            claimed.claimant = None

    def _is_barred(self, player: str, name: str) -> bool:
        return any(
            bar.player == player or self._handle(bar.name) == self._handle(name)
            for bar in self._tournament.barred
        )

    def _named(self, name: str) -> Entrant | None:
        handle = self._handle(name)
        return next((e for e in self._tournament.entrants if self._handle(e.name) == handle), None)

    def _check_free(self, name: str) -> None:
        if self._named(name):
            cause = Message("someone here has that name already; add a letter of the surname")
            raise Refused("name-taken", cause)

    def _check_organiser(self) -> None:
        if self._tournament.organiser == NOBODY:
            cause = Message("this event has no organiser any more, so nobody can let you in")
            raise Refused("no-organiser", cause)
