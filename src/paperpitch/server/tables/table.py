"""A table: the fold of its events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from paperpitch.i18n.message import Message
from paperpitch.rules import game_named, starting_at
from paperpitch.rules.contract import Game, Move, Outcome, State
from paperpitch.server.tables.clock import Clock, clock_named
from paperpitch.server.tables.clocks import Clocks
from paperpitch.server.tables.events import (
    Arrived,
    Corrected,
    Declined,
    Ended,
    Event,
    Moved,
    Offer,
    Offered,
    Opened,
    RematchBegun,
    Seated,
    SeatMoved,
    TakenBack,
)
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.terms import SetUp, Terms

REASONS = {
    "resigned": Message("the other side resigned"),
    "time": Message("time ran out"),
    "agreed": Message("both sides agreed"),
    "aborted": Message("the game was aborted"),
    "declined": Message("the challenge was declined"),
    "declared": Message("the organiser decided"),
}
"""The ways in which a table ends a game, worded like a game's own."""

_HOUR = 3600
LISTED_EXPIRY = _HOUR / 2
PRIVATE_EXPIRY = 24 * _HOUR
UNCLAIMED_SECONDS = _HOUR / 2
UNHURRIED_SECONDS = 7 * 24 * _HOUR
SLOW_EXPIRY = 14 * 24 * _HOUR
"""How long a game over days waits for a guest, and for a claim."""
REMATCH_OFFER_SECONDS = 20
"""How long an offer of a rematch stands while its maker has no socket at the table."""

# A takeback replays from the last kept state, so this bounds its cost.
_STEPS_A_CHECKPOINT = 16
_UNDONE_KEPT = 256


@dataclass(slots=True)
class Played:
    move: Move
    number: int
    """Its place among its seat's moves."""
    seq: int
    turn: int
    """The turns begun once it was played."""
    mid_turn: bool
    """Its seat had to go on."""
    checkpoint: State | None
    """The state after it, which only one step in several keeps."""


@dataclass(slots=True)
class Table:
    """Never changed once made. It is not frozen, since that would slow the making of each."""

    id: str
    game: Game
    set_up: SetUp | None
    host: str
    seats: tuple[str, ...]
    """Each seat's holder; empty until the toss."""
    computer: int | None
    """The seat that a computer holds. It sits down as the table is opened, and never later."""
    terms: Terms
    clocks: Clocks
    state: State
    opened_at: float
    offers: dict[Offer, int]
    """Each standing offer, and the seat that made it."""
    seq: int = 1
    steps: tuple[tuple[Played, ...], ...] = ()
    """The revealed moves that stand, grouped by the event that revealed them."""
    sealed: tuple[Played, ...] = ()
    """The pending secret move, if any."""
    undone: tuple[Played, ...] = ()
    """The latest moves that were taken back, by which a repeat of one is known."""
    next_numbers: tuple[int, ...] = (0, 0)
    asked: tuple[Offered, ...] = ()
    """The offers made since the last move."""
    moved: tuple[int, ...] = ()
    """The seats that have made a move, whether or not it stands."""
    covered: bool = False
    """On one screen, the next secret choice waits for its player to lift the cover."""
    former: frozenset[str] = frozenset()
    """The ids from which a seat has moved away."""
    outcome: Outcome | None = None
    rematch: str | None = None
    offered_at: float = 0
    """When the latest offer was made."""
    invited: str | None = None
    """Who is challenged, until they sit down."""

    status: Literal["waiting", "playing", "over"] = field(init=False)
    to_move: tuple[int, ...] = field(init=False)
    computer_to_move: int | None = field(init=False)
    one_screen: bool = field(init=False)
    timed: list[int] = field(init=False)
    """The seats whose wait is counted.

    A computer's never is, since its pace is the server's. On one screen, secret choices are made
    one after the other.
    """
    strict: bool = field(init=False)
    """A clock that runs out ends the game, with no claim."""

    def __post_init__(self) -> None:
        computer, clock = self.computer, self.clocks.control
        self.status = "over" if self.outcome else "playing" if self.seats else "waiting"
        self.to_move = self.state.to_move if self.status == "playing" else ()
        self.computer_to_move = computer if computer in self.to_move else None
        self.one_screen = bool(self.seats) and self.seats[0] == self.seats[1]
        self.timed = list(self.to_move) if clock else []
        if clock and self.computer_to_move is not None:
            self.timed.remove(self.computer_to_move)
        if self.one_screen:
            del self.timed[1:]
        self.strict = clock is not None and (
            bool(self.terms.event) or (computer is not None and clock.increment is not None)
        )

    @classmethod
    def opened(cls, table_id: str, event: Event) -> "Table":
        fact = event.fact
        assert isinstance(fact, Opened)
        game = game_named(fact.game)
        seats = tuple(fact.seats or ())
        return cls(
            id=table_id,
            game=game,
            set_up=SetUp(fact.position, fact.host_seat) if fact.position else None,
            host=fact.host,
            seats=seats,
            computer=next((seat for seat, name in enumerate(seats) if name in COMPUTERS), None),
            terms=fact.terms,
            clocks=Clocks.start(clock_named(fact.clock), event.at, fact.absent, bool(fact.event)),
            state=starting_at(game.name, fact.options, fact.position),
            opened_at=event.at,
            offers={},
            invited=fact.invited,
        )

    @property
    def position(self) -> str | None:
        return self.set_up and self.set_up.position

    @property
    def start(self) -> State:
        return starting_at(self.game.name, self.state.options, self.position)

    @property
    def clock(self) -> Clock | None:
        return self.clocks.control

    @property
    def has_computer(self) -> bool:
        return self.computer is not None

    @property
    def slow(self) -> bool:
        """It is a game over days, between two people."""
        clock = self.clocks.control
        return clock is not None and clock.slow and self.computer is None and not self.one_screen

    @property
    def patience(self) -> float:
        """The seconds after `since` in which the table waits for a person."""
        if self.slow:
            return SLOW_EXPIRY + (max(0, *self.clocks.left) if self.seats else 0)
        if not self.seats:
            return LISTED_EXPIRY if self.terms.listed else PRIVATE_EXPIRY
        if self.strict:
            return min(self.clocks.allowed[seat] for seat in self.timed)
        if self.clocks.control is None or self.computer is not None or self.one_screen:
            return max([UNHURRIED_SECONDS, *self.clocks.left])
        return max(0, *self.clocks.left) + UNCLAIMED_SECONDS

    @property
    def due_at(self) -> float | None:
        """When the table needs attention even if nobody sends a command."""
        if self.outcome:
            return self.offered_at + REMATCH_OFFER_SECONDS if self.offers else None
        if self.computer_to_move is not None:
            return self.clocks.watched_at
        return self.clocks.since + self.patience

    def held_by(self, player: str | None) -> list[int]:
        return [seat for seat, holder in enumerate(self.seats) if holder == player]

    def has_come(self, seat: int) -> bool:
        return seat not in self.clocks.absent

    def after(self, event: Event, state: State | None = None) -> "Table":
        """`state` is what the event's move leads to, if the caller has played it already."""
        seq, at, fact = event
        match fact:
            case Moved():
                return self._after_move(seq, at, fact, state)
            case Seated(seats, absent):
                clocks = Clocks.start(self.clock, at, absent, tournament=False)
                return replace(self, seq=seq, seats=tuple(seats), clocks=clocks, invited=None)
            case Arrived(seat, left, excused):
                clocks = self.clocks.after_arrival(seat, left, self.timed, at, excused)
                return replace(self, seq=seq, clocks=clocks, covered=False)
            case SeatMoved(old, new):
                holders = tuple(new if holder == old else holder for holder in self.seats)
                host, former = new if self.host == old else self.host, (self.former | {old}) - {new}
                invited = new if self.invited == old else self.invited
                return replace(
                    self, seq=seq, seats=holders, host=host, former=former, invited=invited
                )
            case TakenBack():
                return self._after_takeback(seq, at, fact)
            case Ended(winner, reason, excused):
                clocks = self.clocks.stopped(self.timed, at, excused)
                outcome = Outcome(winner, reason)
                return replace(self, seq=seq, outcome=outcome, clocks=clocks, offers={}, asked=())
            case Corrected(winner, reason):
                return replace(self, seq=seq, outcome=Outcome(winner, reason))
            case Offered(seat, offer):
                offers, asked = {**self.offers, offer: seat}, (*self.asked, fact)
                return replace(self, seq=seq, offers=offers, asked=asked, offered_at=at)
            case Declined(_, offer):
                offers = {kind: seat for kind, seat in self.offers.items() if kind != offer}
                return replace(self, seq=seq, offers=offers)
            case RematchBegun(table):
                return replace(self, seq=seq, offers={}, rematch=table)
        raise ValueError(f"table {self.id} cannot take event {seq}, {fact.kind}")

    def _after_move(self, seq: int, at: float, moved: Moved, state: State | None) -> "Table":
        seat = moved.seat
        move = Move(seat, moved.move, moved.result)
        # After a simulation, play goes on from the stored result, just as a replay would.
        if state is None or moved.result is not None:
            state = self.state.restore(move)
        first, second = self.next_numbers
        numbers = (first, second + 1) if seat else (first + 1, second)
        kept = None if (len(self.steps) + 1) % _STEPS_A_CHECKPOINT else state
        played = Played(move, self.next_numbers[seat], seq, state.turns, state.mid_turn, kept)
        steps, sealed, asked = self.steps, (*self.sealed, played), self.asked
        if not state.sealed:
            steps, sealed, asked = (*steps, sealed), (), ()
        clocks, excused = self.clocks, moved.excused
        covered = state.secret and self.one_screen and clocks.control is not None
        if covered and sealed:
            clocks, excused = clocks.restarted(self.timed, at, excused), 0
        clocks = clocks.after_move(seat, state, at, excused, charged=seat != self.computer)
        # To move is to decline a draw, while the one who offered it may go on moving.
        stands = self.offers.get("draw") == seat and not moved.reason
        offers: dict[Offer, int] = {"draw": seat} if stands else {}
        movers = self.moved if seat in self.moved else (*self.moved, seat)
        outcome = Outcome(moved.winner, moved.reason) if moved.reason else None
        # Nearly every event comes this way, and `replace` is slow.
        return Table(
            self.id, self.game, self.set_up, self.host, self.seats, self.computer, self.terms,
            clocks, state, self.opened_at, offers, seq, steps, sealed, self.undone, numbers, asked,
            movers, covered, self.former, outcome,
        )  # fmt: skip

    def _after_takeback(self, seq: int, at: float, taken: TakenBack) -> "Table":
        undone = (*self.undone, *(played for step in self.steps[taken.steps :] for played in step))
        return replace(
            self,
            seq=seq,
            state=self._state_after(taken.steps),
            # A move that was on its way to the old position must find its number gone.
            next_numbers=tuple(number + 1 for number in self.next_numbers),
            clocks=self.clocks.after_takeback(taken.returned, self.timed, at, taken.excused),
            offers={},
            asked=(),
            steps=self.steps[: taken.steps],
            undone=undone[-_UNDONE_KEPT:],
            covered=False,
        )

    def _state_after(self, steps: int) -> State:
        start = steps - steps % _STEPS_A_CHECKPOINT
        state = self.steps[start - 1][-1].checkpoint if start else self.start
        assert state is not None
        for step in self.steps[start:steps]:
            for played in step:
                state = state.restore(played.move)
        return state


def unfold(table_id: str, events: Iterable[Event]) -> Iterator[Table]:
    """The table after each event of its log."""
    table = None
    for event in events:
        table = table.after(event) if table else Table.opened(table_id, event)
        yield table
