"""What a table's log holds. The kinds and their fields are a stored format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from paperpitch.rules.options import Value
from paperpitch.server.tables.terms import USUAL, Terms

Offer = Literal["draw", "takeback", "rematch"]


@dataclass(frozen=True)
class Opened:
    kind: ClassVar[str] = "opened"
    game: str
    options: Mapping[str, Value]
    host: str
    seats: list[str] | None
    """Who holds each seat, unless the host waits for a guest."""
    clock: str = USUAL.clock
    rated: bool = False
    stake: int = 0
    listed: bool = False
    event: str | None = None
    absent: list[int] = field(default_factory=list)
    """The seats whose players are not at the table yet. In a tournament, neither is."""
    invited: str | None = None
    """The only one who may sit down, if the table is a challenge."""
    position: str | None = None
    """The text of the position that the game starts from, unless that is the usual one."""
    host_seat: int | None = None
    """The seat that the host has chosen in that position. With None, there is a toss."""

    @property
    def terms(self) -> Terms:
        return Terms(self.clock, self.rated, self.stake, self.listed, self.event)


@dataclass(frozen=True)
class Seated:
    """A guest has sat down, and this is how the toss fell."""

    kind: ClassVar[str] = "seated"
    seats: list[str]
    absent: list[int] = field(default_factory=list)
    """The host's seat, if the host is not at the table."""


@dataclass(frozen=True)
class Arrived:
    """A player has come to the table, or has lifted the cover on a shared screen."""

    kind: ClassVar[str] = "arrived"
    seat: int
    left: float | None = None
    """The seconds from which the seat's clock starts. None leaves the clocks as they are."""
    excused: float = 0


@dataclass(frozen=True)
class SeatMoved:
    """A player goes on under another id, as on a new device."""

    kind: ClassVar[str] = "seat-moved"
    old: str
    new: str


@dataclass
class Moved:
    """Not frozen, since that would slow the making of each."""

    kind: ClassVar[str] = "moved"
    seat: int
    move: str
    result: str | None = None
    """The state's `stored_result`."""
    winner: int | None = None
    reason: str | None = None
    """Set when the move ends the game."""
    excused: float = 0
    """Seconds since the clocks were last read that the server lost, and nobody is charged."""


@dataclass(frozen=True)
class TakenBack:
    kind: ClassVar[str] = "taken-back"
    steps: int
    """How many of the table's steps stand."""
    excused: float = 0
    returned: list[float] = field(default_factory=lambda: [0, 0])
    """The increments that each seat gives back with its turns."""


@dataclass(frozen=True)
class Ended:
    """The game has ended for a reason of the table's, not of the rules."""

    kind: ClassVar[str] = "ended"
    winner: int | None
    reason: str
    excused: float = 0


@dataclass(frozen=True)
class Corrected:
    """A tournament's organiser has changed the result of a finished game."""

    kind: ClassVar[str] = "corrected"
    winner: int | None
    reason: str


@dataclass(frozen=True)
class Offered:
    kind: ClassVar[str] = "offered"
    seat: int
    offer: Offer


@dataclass(frozen=True)
class Declined:
    """The seat has turned down the other's offer, or withdrawn its own."""

    kind: ClassVar[str] = "declined"
    seat: int
    offer: Offer


@dataclass(frozen=True)
class RematchBegun:
    kind: ClassVar[str] = "rematch-begun"
    table: str


Fact = (
    Opened
    | Seated
    | Arrived
    | SeatMoved
    | Moved
    | TakenBack
    | Ended
    | Corrected
    | Offered
    | Declined
    | RematchBegun
)
_KINDS: dict[str, type[Fact]] = {fact.kind: fact for fact in get_args(Fact)}


class Event(NamedTuple):
    seq: int
    """Counts a table's events from 1."""
    at: float
    """Seconds since 1970."""
    fact: Fact


def fact_from(kind: str, fields: Mapping[str, Any]) -> Fact:
    return _KINDS[kind](**fields)


def ends_game(fact: Fact) -> bool:
    """True of the one event of a table that gives it its outcome."""
    return isinstance(fact, Ended) or (isinstance(fact, Moved) and fact.reason is not None)
