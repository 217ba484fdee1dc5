"""All that is known of one event. These classes and their fields are a stored format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from paperpitch.i18n.message import Message
from paperpitch.rules.options import Value
from paperpitch.tables.refusal import Refused

System = Literal["swiss", "round-robin"]
Result = Literal["1-0", "0-1", "draw", "0-0"]
"""Seat 0's score stands first. In 0-0 both have lost."""

POINTS: dict[Result, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "draw": (0.5, 0.5),
    "0-0": (0, 0),
}
MOST_PLAYERS: dict[System, int] = {"swiss": 200, "round-robin": 32}
MOST_SWISS_ROUNDS = 15
LONGEST_TITLE = 60


@dataclass
class Plan:
    title: str
    game: str
    options: dict[str, Value]
    clock: str
    system: System
    rounds: int
    """For a Swiss. A round-robin goes on until all have met."""
    automatic: bool
    """Each round after the first starts by itself, after a break."""


@dataclass
class Entrant:
    number: int
    name: str
    player: str | None
    """None until someone joins under this name. Such an entrant is not paired."""
    active: bool = True
    """False for one who has left, or has not been let in."""
    knocking: bool = False
    """Has asked to join after the start, and waits for the organiser."""


@dataclass
class Board:
    table: str
    seats: tuple[int, int]
    """Entrants' numbers."""
    holders: tuple[str, str]
    """Their players' ids, as they were at the pairing."""
    played: Result | None = None
    """How the table ended."""
    ruled: Result | None = None
    """What the organiser has put in its place."""

    @property
    def result(self) -> Result | None:
        return self.ruled or self.played


@dataclass
class Round:
    boards: list[Board]
    byes: list[int]
    opened: bool = False
    """Every board's table exists."""

    @property
    def finished(self) -> bool:
        return all(board.result for board in self.boards)


@dataclass
class Tournament:
    id: str
    code: str
    organiser: str
    plan: Plan
    created_at: float
    entrants: list[Entrant] = field(default_factory=list)
    entered: int = 0
    """The last number given out. None is used twice, so a stale page cannot hit a stranger."""
    rounds: list[Round] = field(default_factory=list)
    next_round_at: float | None = None
    over: bool = False

    @property
    def status(self) -> Literal["gathering", "playing", "break", "over"]:
        if self.over:
            return "over"
        if not self.rounds:
            return "gathering"
        return "break" if self.rounds[-1].finished else "playing"

    @property
    def due_at(self) -> float | None:
        """When it needs attention even if nobody asks: at once, while any table may be running."""
        return 0 if any(board.played is None for board in self.boards()) else self.next_round_at

    @property
    def bye_points(self) -> float:
        """In a round-robin everyone rests in turn, so a bye earns nothing."""
        return 1 if self.plan.system == "swiss" else 0

    def boards(self) -> Iterator[Board]:
        return (board for round_ in self.rounds for board in round_.boards)

    def entrant(self, number: int) -> Entrant:
        for entrant in self.entrants:
            if entrant.number == number:
                return entrant
        raise Refused("no-entrant", Message("that player is no longer in this event"), 404)

    def entrant_of(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player == player), None)

    def drawn(self) -> set[int]:
        """The entrants who have been in a round, with a game or a bye."""
        seated = {number for board in self.boards() for number in board.seats}
        return seated.union(*(round_.byes for round_ in self.rounds))

    def present(self) -> list[int]:
        """The active entrants, but for names put down that nobody has ever played under."""
        drawn = self.drawn()
        return [e.number for e in self.entrants if e.active and (e.player or e.number in drawn)]

    def check_not_over(self) -> None:
        if self.over:
            raise Refused("event-over", Message("this event is over"))
