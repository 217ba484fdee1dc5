"""The JSON that the API takes and gives."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from paperpitch.server.tables import clock
from paperpitch.server.tables.events import Offer
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.terms import HIGHEST_STAKE

OPPONENTS = ("friend", "screen", *COMPUTERS)

Seat = Annotated[int, Field(ge=0, le=1)]
Number = Annotated[int, Field(ge=0, lt=2**31)]
CommandId = Annotated[int, Field(strict=True, ge=-(2**63), lt=2**63)]
ClockName = Annotated[
    str,
    Field(
        max_length=20,
        description="Seconds or days a move, minutes plus seconds of increment, or none.",
        examples=[clock.DEFAULT, "3d/move", "5+3", clock.NONE],
    ),
]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


TableId = Annotated[str, Field(pattern="^[0-9a-z]{1,32}$")]


class ByName(Input):
    name: str = Field(description="An account's.")


class ByTable(Input):
    table: TableId = Field(description="A table at which the caller has played them.")


class NewTable(Input):
    game: str = Field(examples=["bounce"])
    options: dict[str, Any] = Field({}, description="Those left out take their defaults.")
    opponent: str | int = Field(
        "friend",
        description='Who takes the other seat. 3 and "3" also mean "level3".',
        json_schema_extra={"enum": [*OPPONENTS]},
    )
    clock: ClockName = clock.DEFAULT
    rated: bool = Field(False, description="Needs two accounts and a clock.")
    stake: int = Field(
        0, ge=0, le=HIGHEST_STAKE, description="Play chips a seat. Needs two accounts and a clock."
    )
    listed: bool = Field(False, description="Shown in the lobby.")
    challenge: ByName | ByTable | None = Field(
        None, description="Keeps the free seat for this player, and tells them."
    )
    position: str | None = Field(
        None, description="The text of a position to start from. It is never rated or staked."
    )
    seat: Seat | None = Field(None, description="The caller's in that position, and not a toss.")


class ForSeat(Input):
    seat: Seat | None = Field(
        default=None, description="Needed only from a caller who holds both seats."
    )


class NewMove(ForSeat):
    move: str = Field(examples=["2"])
    number: Number = Field(description="This seat's next_number.")


class Proposal(ForSeat):
    accept: bool | None = Field(
        default=None,
        description="True only accepts the other side's offer, and false only makes one.",
    )


class Attend(Input):
    here: bool = Field(description="Whether the player can see the board.")


class Takeback(Proposal):
    number: Number | None = Field(
        default=None, description="This seat's next_number. With it, a repeat is harmless."
    )


class Decline(ForSeat):
    offer: Offer


class NewLine(Input):
    text: str = Field(examples=["Good game!"])
    key: str | None = Field(
        None,
        pattern=r"^[0-9A-Za-z_-]{1,40}$",
        description="Any word of the sender's. A line with the same key is not said twice.",
    )


class Line(BaseModel):
    id: str
    at: float = Field(description="Seconds since 1970.")
    seat: Seat | None = Field(description="Null for a spectator, or before the toss.")
    name: str | None = Field(description="Null for a guest who has none.")
    bot: bool
    mark: Literal["guest", "bot"] | None = Field(description="What to show beside the name.")
    yours: bool
    text: str


class Talk(BaseModel):
    room: Literal["players", "spectators"] = Field(
        description="The caller's. Neither hears the other."
    )
    lines: list[Line]


class Holder(BaseModel):
    computer: str | None = Field(description="Its name, or null for a person.")
    yours: bool


class Outcome(BaseModel):
    winner: Seat | None
    reason: str


class Terms(BaseModel):
    clock: ClockName
    rated: bool
    stake: int
    listed: bool
    event: str | None = Field(description="The id of the tournament that paired the players.")


class Clocks(BaseModel):
    left: list[float] = Field(description="Each seat's seconds, at `since`. Below zero is late.")
    since: float = Field(description="From then on, the running clocks count down.")
    running: list[Seat] = Field(description="Those who are to move and have come to the table.")


class Time(BaseModel):
    seq: int
    now: float = Field(description="The server's time, in seconds since 1970.")
    since: float
    downtime: float = Field(description="Seconds after `since` that no clock is charged for.")


class KeptSeat(BaseModel):
    to_you: bool


class Challenge(BaseModel):
    table: str
    game: str
    name: str | None = Field(description="The sender's; null for a guest who has none.")
    mark: Literal["guest", "bot"] | None


class Table(BaseModel):
    id: str
    url: str = Field(description="The table's page, which is also the invitation.")
    game: str
    options: dict[str, Any]
    seq: int = Field(description="The number of the latest event.")
    status: Literal["waiting", "playing", "over"]
    seats: list[Holder | None] = Field(description="Until the toss: the host, and null.")
    seat: Seat | None = Field(description="The caller's; null for a spectator, or before the toss.")
    to_move: list[Seat]
    secret: bool = Field(description="A move made now is hidden until both are in.")
    next_number: int | None
    view: dict[str, Any] = Field(description="All of the position that the caller may know.")
    outcome: Outcome | None
    terms: Terms
    position: str | None = Field(description="Where the game started, unless as usual.")
    challenge: KeptSeat | None = Field(description="Null unless the free seat is kept for someone.")
    clocks: Clocks | None
    arrived: list[Seat] = Field(description="Who has come to the table since the game began.")
    moved: list[Seat] = Field(description="Who has made a move.")
    seat_moved: bool = Field(description="The caller's seat has moved to another device.")
    offers: dict[Offer, Seat] = Field(description="Each standing offer, and who made it.")
    rematch: str | None = Field(description="The id of the next table.")


class Receipt(BaseModel):
    seat: Seat
    number: int
    seq: int = Field(description="The event that holds the move.")


class Problem(BaseModel):
    error: str = Field(description="A code, for programs.")
    detail: str = Field(description="The cause, in the caller's language.")
