"""What a table's log holds. The kinds and their fields are a stored format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from paperpitch.rules.options import Value


@dataclass(frozen=True)
class Opened:
    kind: ClassVar[str] = "opened"
    game: str
    options: Mapping[str, Value]
    host: str
    seats: list[str] | None
    """Who holds each seat, unless the host waits for a guest."""


@dataclass(frozen=True)
class Seated:
    """A guest has sat down, and this is how the toss fell."""

    kind: ClassVar[str] = "seated"
    seats: list[str]


@dataclass(frozen=True)
class Moved:
    kind: ClassVar[str] = "moved"
    seat: int
    move: str
    result: str | None = None
    """The state's `stored_result`."""
    winner: int | None = None
    reason: str | None = None
    """Set when the move ends the game."""


@dataclass(frozen=True)
class Ended:
    """The game has ended for a reason of the table's, not of the rules."""

    kind: ClassVar[str] = "ended"
    winner: int | None
    reason: str


@dataclass(frozen=True)
class RematchOffered:
    kind: ClassVar[str] = "rematch-offered"
    seat: int


@dataclass(frozen=True)
class RematchBegun:
    kind: ClassVar[str] = "rematch-begun"
    table: str


Fact = Opened | Seated | Moved | Ended | RematchOffered | RematchBegun
_KINDS = {fact.kind: fact for fact in (Opened, Seated, Moved, Ended, RematchOffered, RematchBegun)}


class Event(NamedTuple):
    seq: int
    """Counts a table's events from 1."""
    at: float
    """Seconds since 1970."""
    fact: Fact


def fact_from(kind: str, fields: Mapping[str, Any]) -> Fact:
    return _KINDS[kind](**fields)
