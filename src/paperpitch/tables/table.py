"""A table: the fold of its events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from paperpitch.i18n.message import Message
from paperpitch.rules import game_named
from paperpitch.rules.contract import Game, Move, Outcome, State
from paperpitch.tables.events import (
    Ended,
    Event,
    Moved,
    Opened,
    RematchBegun,
    RematchOffered,
    Seated,
)
from paperpitch.tables.holders import COMPUTERS

REASONS = {"resigned": Message("the other side resigned")}
"""The ways in which a table ends a game, worded like a game's own."""


class Played(NamedTuple):
    move: Move
    number: int
    """Its place among its seat's moves."""
    seq: int
    turn: int
    """The turns begun once it was played."""


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    game: Game
    host: str
    seats: tuple[str, ...]
    """Each seat's holder; empty until the toss."""
    state: State
    opened_at: float
    watched_at: float
    """When the last move will have been watched to its end."""
    seq: int = 1
    steps: tuple[tuple[Played, ...], ...] = ()
    """The revealed moves, grouped by the event that revealed them."""
    sealed: tuple[Played, ...] = ()
    """The pending secret move, if any."""
    next_numbers: tuple[int, ...] = (0, 0)
    outcome: Outcome | None = None
    rematch_offer: int | None = None
    rematch: str | None = None

    @classmethod
    def opened(cls, table_id: str, event: Event) -> Self:
        fact = event.fact
        assert isinstance(fact, Opened)
        game = game_named(fact.game)
        seats = tuple(fact.seats or ())
        return cls(table_id, game, fact.host, seats, game.new(fact.options), event.at, event.at)

    @property
    def status(self) -> Literal["waiting", "playing", "over"]:
        return "over" if self.outcome else "playing" if self.seats else "waiting"

    @property
    def to_move(self) -> tuple[int, ...]:
        return self.state.to_move if self.status == "playing" else ()

    @property
    def computer_to_move(self) -> int | None:
        return next((seat for seat in self.to_move if self.seats[seat] in COMPUTERS), None)

    @property
    def due_at(self) -> float | None:
        """When the table needs attention even if nobody sends a command."""
        return None if self.computer_to_move is None else self.watched_at

    def held_by(self, player: str | None) -> list[int]:
        return [seat for seat, holder in enumerate(self.seats) if holder == player]

    def after(self, event: Event) -> Self:
        match event.fact:
            case Moved() as moved:
                return self._after_move(event, moved)
            case Seated(seats):
                return replace(self, seq=event.seq, seats=tuple(seats))
            case Ended(winner, reason):
                return replace(self, seq=event.seq, outcome=Outcome(winner, reason))
            case RematchOffered(seat):
                return replace(self, seq=event.seq, rematch_offer=seat)
            case RematchBegun(table):
                return replace(self, seq=event.seq, rematch_offer=None, rematch=table)
        raise ValueError(f"table {self.id} cannot take event {event.seq}, {event.fact.kind}")

    def _after_move(self, event: Event, moved: Moved) -> Self:
        move = Move(moved.seat, moved.move, moved.result)
        state = self.state.restore(move)
        numbers = list(self.next_numbers)
        step = (*self.sealed, Played(move, numbers[move.seat], event.seq, state.turns))
        numbers[move.seat] += 1
        if state.sealed:
            return replace(
                self, seq=event.seq, state=state, next_numbers=tuple(numbers), sealed=step
            )
        return replace(
            self,
            seq=event.seq,
            state=state,
            next_numbers=tuple(numbers),
            sealed=(),
            steps=(*self.steps, step),
            watched_at=event.at + state.watch_seconds,
            outcome=Outcome(moved.winner, moved.reason) if moved.reason else None,
        )


def unfold(table_id: str, events: Iterable[Event]) -> Iterator[Table]:
    """The table after each event of its log."""
    table = None
    for event in events:
        table = table.after(event) if table else Table.opened(table_id, event)
        yield table
