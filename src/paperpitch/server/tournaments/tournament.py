"""All that is known of one tournament. These classes and their fields are a stored format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from paperpitch.i18n.message import Message
from paperpitch.rules.options import Value
from paperpitch.server.tables.refusal import Refused

System = Literal["swiss", "round-robin"]
Result = Literal["1-0", "0-1", "draw", "0-0"]
"""Seat 0's score stands first. In 0-0 both have lost."""
Notice = Literal["moved", "removed", "turned-away"]
"""Why a phone is not in the tournament."""

POINTS: dict[Result, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "draw": (0.5, 0.5),
    "0-0": (0, 0),
}
MOST_PLAYERS: dict[System, int] = {"swiss": 200, "round-robin": 32}
MOST_SWISS_ROUNDS = 15
LONGEST_TITLE = 60
NOBODY = ""
"""The organiser of a tournament whose organiser has been deleted."""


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
    """None while no phone holds this name."""
    active: bool = True
    """False for one who has left, or has not been let in."""
    knocking: bool = False
    """Has asked to join, and waits for the organiser."""
    reserved: bool = False
    """The name was in the tournament before its phone took it."""
    moving: bool = False
    """The organiser has opened the name to another phone."""
    claimant: str | None = None
    """A player who says that the name is theirs, and waits for the organiser."""

    @property
    def open(self) -> bool:
        """Whether the next phone to tap the name gets it."""
        return self.active and (self.player is None or self.moving)


@dataclass
class Bar:
    """A phone that the organiser has removed, and the name that it had."""

    player: str
    name: str


@dataclass
class Board:
    table: str
    seats: tuple[int, int]
    """Entrants' numbers."""
    holders: tuple[str, str]
    """Their players' ids, as the table was last given them."""
    played: Result | None = None
    """How the table first ended."""
    ruled: Result | None = None
    """What the organiser has put in its place."""
    applied: Result | None = None
    """The ruling that the table was last given."""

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
    barred: list[Bar] = field(default_factory=list)
    notices: dict[str, Notice] = field(default_factory=dict)
    """By player. Each stays until that phone joins again."""

    @property
    def status(self) -> Literal["gathering", "playing", "break", "over"]:
        if self.over:
            return "over"
        if not self.rounds:
            return "gathering"
        return "break" if self.rounds[-1].finished else "playing"

    @property
    def due_at(self) -> float | None:
        """When it needs attention even if nobody asks: at once, while a table runs or lags."""
        running = any(board.played is None for board in self.boards())
        return 0 if running or self.unsettled() else self.next_round_at

    @property
    def bye_points(self) -> float:
        """In a round-robin everyone rests in turn, so a bye earns nothing."""
        return 1 if self.plan.system == "swiss" else 0

    def boards(self) -> Iterator[Board]:
        return (board for round_ in self.rounds for board in round_.boards)

    def board(self, table: str) -> Board:
        for board in self.boards():
            if board.table == table:
                return board
        raise Refused("no-table", Message("there is no such table"))

    def running_board(self, number: int) -> Board | None:
        return next((b for b in self.boards() if number in b.seats and not b.result), None)

    def holders(self) -> dict[int, str]:
        """The id that sits for each entrant, by number."""
        return {e.number: e.player or self.stand_in(e.number) for e in self.entrants}

    def stand_in(self, number: int) -> str:
        """An id that nobody has, which keeps the seat of an entrant with no phone."""
        return f"vacant-{self.id}-{number}"

    def unsettled(self) -> list[Board]:
        """The boards whose tables have yet to be given a ruling, or a change of phone."""
        holders = self.holders()
        return [
            board
            for board in self.boards()
            if board.ruled != board.applied
            or board.holders != (holders[board.seats[0]], holders[board.seats[1]])
        ]

    def entrant(self, number: int) -> Entrant:
        for entrant in self.entrants:
            if entrant.number == number:
                return entrant
        raise Refused("no-entrant", Message("that player is no longer in this event"))

    def entrant_of(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player == player), None)

    def claimed_by(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.claimant == player), None)

    def people(self) -> set[str]:
        """Every player about whom the tournament keeps something."""
        phones = (player for e in self.entrants for player in (e.player, e.claimant))
        barred = (bar.player for bar in self.barred)
        return set(filter(None, (self.organiser, *phones, *barred, *self.notices)))

    def drawn(self) -> set[int]:
        """The entrants who have been in a round, with a game or a bye."""
        seated = {number for board in self.boards() for number in board.seats}
        return seated.union(*(round_.byes for round_ in self.rounds))

    def present(self) -> list[int]:
        """Those who are paired: the active, but for names put down that nobody has taken up."""
        drawn = self.drawn()
        return [e.number for e in self.entrants if e.active and (e.player or e.number in drawn)]

    def check_not_over(self) -> None:
        if self.over:
            raise Refused("event-over", Message("this event is over"))
