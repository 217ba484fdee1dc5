"""The JSON that the API takes and gives."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from paperpitch.tables.holders import COMPUTERS

OPPONENTS = ("friend", "screen", *COMPUTERS)

Seat = Annotated[int, Field(ge=0, le=1)]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(Input):
    game: str = Field(examples=["bounce"])
    options: dict[str, Any] = Field({}, description="Those left out take their defaults.")
    opponent: str = Field(
        "friend", description="Who takes the other seat.", json_schema_extra={"enum": [*OPPONENTS]}
    )


class ForSeat(Input):
    seat: Seat | None = Field(None, description="Needed only from a caller who holds both seats.")


class NewMove(ForSeat):
    move: str = Field(examples=["2"])
    number: int = Field(ge=0, lt=2**31, description="This seat's next_number.")


class Holder(BaseModel):
    computer: str | None = Field(description="Its name, or null for a person.")
    yours: bool


class Outcome(BaseModel):
    winner: Seat | None
    reason: str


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
    rematch_offer: Seat | None
    rematch: str | None = Field(description="The id of the next table.")


class Receipt(BaseModel):
    seat: Seat
    number: int
    seq: int = Field(description="The event that holds the move.")


class Problem(BaseModel):
    error: str = Field(description="A code, for programs.")
    detail: str = Field(description="The cause, in the caller's language.")
