"""A table: the fold of its events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from paperpitch.i18n.message import Message
from paperpitch.rules import game_named
from paperpitch.rules.contract import SEATS, Game, Move, Outcome, State
from paperpitch.tables.clock import Clock, clock_named
from paperpitch.tables.events import (
    Arrived,
    Declined,
    Ended,
    Event,
    Moved,
    Offer,
    Offered,
    Opened,
    RematchBegun,
    Seated,
    TakenBack,
)
from paperpitch.tables.holders import COMPUTERS
from paperpitch.tables.terms import Terms

REASONS = {
    "resigned": Message("the other side resigned"),
    "time": Message("time ran out"),
    "agreed": Message("both sides agreed"),
    "aborted": Message("the game was aborted"),
    "declared": Message("the organiser decided"),
}
"""The ways in which a table ends a game, worded like a game's own."""

_HOUR = 3600
LISTED_EXPIRY = _HOUR / 2
PRIVATE_EXPIRY = 24 * _HOUR
UNCLAIMED_SECONDS = _HOUR / 2
UNHURRIED_SECONDS = 7 * 24 * _HOUR
NO_SHOW_SECONDS = 60


@dataclass(slots=True)
class Played:
    move: Move
    number: int
    """Its place among its seat's moves."""
    seq: int
    turn: int
    """The turns begun once it was played."""


@dataclass(slots=True)
class Table:
    """Never changed once made. It is not frozen, since that would slow the making of each."""

    id: str
    game: Game
    host: str
    seats: tuple[str, ...]
    """Each seat's holder; empty until the toss."""
    computer: int | None
    """The seat that a computer holds. It sits down as the table is opened, and never later."""
    terms: Terms
    clock: Clock | None
    state: State
    opened_at: float
    watched_at: float
    """When the last move will have been watched to its end."""
    since: float
    """When the wait for the next move, or for a guest, began or will begin."""
    left: tuple[float, ...]
    """The seconds on each seat's clock at `since`. Below zero is late."""
    offers: dict[Offer, int]
    """Each standing offer, and the seat that made it."""
    seq: int = 1
    steps: tuple[tuple[Played, ...], ...] = ()
    """The revealed moves that stand, grouped by the event that revealed them."""
    sealed: tuple[Played, ...] = ()
    """The pending secret move, if any."""
    undone: tuple[Played, ...] = ()
    """The moves that were taken back."""
    next_numbers: tuple[int, ...] = (0, 0)
    asked: tuple[Offered, ...] = ()
    """The offers made since the last move."""
    arrived: tuple[int, ...] = ()
    outcome: Outcome | None = None
    rematch: str | None = None

    status: Literal["waiting", "playing", "over"] = field(init=False)
    to_move: tuple[int, ...] = field(init=False)
    computer_to_move: int | None = field(init=False)
    strict: bool = field(init=False)
    """A clock that runs out ends the game, with no claim."""

    def __post_init__(self) -> None:
        computer, clock = self.computer, self.clock
        self.status = "over" if self.outcome else "playing" if self.seats else "waiting"
        self.to_move = self.state.to_move if self.status == "playing" else ()
        self.computer_to_move = computer if computer in self.to_move else None
        self.strict = clock is not None and (
            bool(self.terms.event) or (computer is not None and clock.increment is not None)
        )

    @classmethod
    def opened(cls, table_id: str, event: Event) -> "Table":
        fact = event.fact
        assert isinstance(fact, Opened)
        game = game_named(fact.game)
        clock = clock_named(fact.clock)
        seats = tuple(fact.seats or ())
        return cls(
            id=table_id,
            game=game,
            host=fact.host,
            seats=seats,
            computer=next((seat for seat, name in enumerate(seats) if name in COMPUTERS), None),
            terms=fact.terms,
            clock=clock,
            state=game.new(fact.options),
            opened_at=event.at,
            watched_at=event.at,
            since=event.at,
            left=(clock.seconds, clock.seconds) if clock else (),
            offers={},
        )

    @property
    def timed(self) -> list[int]:
        """The seats whose clocks run. A computer's never does: its pace is the server's."""
        if self.clock is None:
            return []
        return [seat for seat in self.to_move if seat != self.computer]

    @property
    def allowed(self) -> tuple[float, ...]:
        """`left`, but a tournament does not wait that long for a player who has not come."""
        if self.terms.event is None:
            return self.left
        return tuple(
            left if self.has_come(seat) else min(left, NO_SHOW_SECONDS)
            for seat, left in enumerate(self.left)
        )

    @property
    def has_computer(self) -> bool:
        return self.computer is not None

    @property
    def patience(self) -> float:
        """The seconds after `since` in which the table waits for a person."""
        if not self.seats:
            return LISTED_EXPIRY if self.terms.listed else PRIVATE_EXPIRY
        if self.strict:
            return min(self.allowed[seat] for seat in self.timed)
        if self.clock is None or self.has_computer or self.seats[0] == self.seats[1]:
            return UNHURRIED_SECONDS
        return max(0, *self.left) + UNCLAIMED_SECONDS

    @property
    def due_at(self) -> float | None:
        """When the table needs attention even if nobody sends a command."""
        if self.outcome:
            return None
        return self.since + self.patience if self.computer_to_move is None else self.watched_at

    def held_by(self, player: str | None) -> list[int]:
        return [seat for seat, holder in enumerate(self.seats) if holder == player]

    def has_come(self, seat: int) -> bool:
        return seat in self.arrived or self.next_numbers[seat] > 0

    def after(self, event: Event, state: State | None = None) -> "Table":
        """`state` is what the event's move leads to, if the caller has played it already."""
        seq, at, fact = event
        match fact:
            case Moved():
                return self._after_move(seq, at, fact, state)
            case Seated(seats):
                return replace(self, seq=seq, seats=tuple(seats), since=at)
            case Arrived(seat):
                return replace(self, seq=seq, arrived=(*self.arrived, seat))
            case TakenBack():
                return self._after_takeback(seq, at, fact)
            case Ended(winner, reason, excused):
                left = tuple(self._charged(self.timed, at - excused))
                outcome = Outcome(winner, reason)
                return replace(self, seq=seq, outcome=outcome, left=left, offers={}, asked=())
            case Offered(seat, offer):
                offers = {**self.offers, offer: seat}
                return replace(self, seq=seq, offers=offers, asked=(*self.asked, fact))
            case Declined(_, offer):
                offers = {kind: seat for kind, seat in self.offers.items() if kind != offer}
                return replace(self, seq=seq, offers=offers)
            case RematchBegun(table):
                return replace(self, seq=seq, offers={}, rematch=table)
        raise ValueError(f"table {self.id} cannot take event {seq}, {fact.kind}")

    def _charged(self, seats: Iterable[int], until: float) -> list[float]:
        left = list(self.left)
        for seat in seats:
            left[seat] = round(left[seat] - max(0, until - self.since), 3)
        return left

    def _after_move(self, seq: int, at: float, moved: Moved, state: State | None) -> "Table":
        seat = moved.seat
        move = Move(seat, moved.move, moved.result)
        # After a simulation, play goes on from the stored result, just as a replay would.
        if state is None or moved.result is not None:
            state = self.state.restore(move)
        first, second = self.next_numbers
        numbers = (first, second + 1) if seat else (first + 1, second)
        step = (*self.sealed, Played(move, self.next_numbers[seat], seq, state.turns))
        left = self.left
        if self.clock and seat != self.computer:
            charged = self._charged((seat,), at - moved.excused)
            if not state.mid_turn and not moved.reason:
                charged[seat] = self.clock.after_turn(charged[seat])
            left = tuple(charged)
        # To move is to decline a draw, while the one who offered it may go on moving.
        stands = self.offers.get("draw") == seat and not moved.reason
        offers: dict[Offer, int] = {"draw": seat} if stands else {}
        if state.sealed:
            return replace(
                self,
                seq=seq,
                state=state,
                next_numbers=numbers,
                left=left,
                offers=offers,
                sealed=step,
            )
        watch = state.watch_seconds
        watched_at = at + watch
        # A program may answer before the move that it answers has been watched.
        since = round(max(at, self.watched_at) + watch, 3)
        steps, sealed, asked = (*self.steps, step), (), ()
        outcome = Outcome(moved.winner, moved.reason) if moved.reason else None
        # Nearly every event comes this way, and `replace` is slow.
        return Table(
            self.id, self.game, self.host, self.seats, self.computer, self.terms, self.clock,
            state, self.opened_at, watched_at, since, left, offers, seq, steps, sealed,
            self.undone, numbers, asked, self.arrived, outcome, self.rematch,
        )  # fmt: skip

    def _after_takeback(self, seq: int, at: float, taken: TakenBack) -> "Table":
        state = self.game.new(self.state.options)
        for step in self.steps[: taken.steps]:
            for played in step:
                state = state.restore(played.move)
        left = self._charged(self.timed, at - taken.excused)
        if self.clock and self.clock.increment is None:
            left = [self.clock.seconds for _ in SEATS]
        return replace(
            self,
            seq=seq,
            state=state,
            # A move that was on its way to the old position must find its number gone.
            next_numbers=tuple(number + 1 for number in self.next_numbers),
            left=tuple(left),
            offers={},
            asked=(),
            steps=self.steps[: taken.steps],
            undone=(*self.undone, *(p for step in self.steps[taken.steps :] for p in step)),
            watched_at=at,
            since=at,
        )


def unfold(table_id: str, events: Iterable[Event]) -> Iterator[Table]:
    """The table after each event of its log."""
    table = None
    for event in events:
        table = table.after(event) if table else Table.opened(table_id, event)
        yield table
