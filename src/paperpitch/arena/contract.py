"""What a match needs of each side."""

from collections.abc import Sequence
from typing import Literal, Protocol

from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.rules.contract import Move, State
from paperpitch.rules.errors import IllegalMove

Cause = Literal["crash", "hang", "late", "illegal"]


class Fault(Exception):
    """A player has failed in a way that loses it the game."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = detail


class Player(Protocol):
    """One side in one game."""

    def answer(self, state: State, seat: int, moves: Sequence[Move]) -> str:
        """A whole turn, or a `Fault`. Neither `state` nor `moves` holds the other's secret."""

    def finish(self, record: Record, seat: int) -> None:
        """Tell it how the game ended."""

    def close(self) -> None: ...

    @property
    def nodes(self) -> int | None:
        """How many positions it has evaluated, if that is known."""

    @property
    def log(self) -> bytes | None:
        """An outside bot's standard error, complete once it is closed."""


class Side(Protocol):
    """How to make a player. It is pickled, to reach the process that plays the game."""

    @property
    def name(self) -> str: ...

    @property
    def takes_openings(self) -> bool:
        """Its first turns can be played for it."""

    @property
    def searches(self) -> bool:
        """It runs the game's compiled engine."""

    def player(self, game: str, seed: int) -> Player: ...


def judged(state: State, turn: str, seat: int) -> State:
    """The position after a player's answer, or its `Fault`."""
    try:
        return after_whole_turn(state, turn, seat)
    except IllegalMove as error:
        raise Fault("illegal", f"it answered {quoted(turn)}: {error}") from None


def after_whole_turn(state: State, turn: str, seat: int) -> State:
    """Bots answer in whole turns, so one that stops short is illegal."""
    after = state.play(turn, seat)
    if after.mid_turn:
        raise IllegalMove(Message("the turn {turn} is not finished", turn=quoted(turn)))
    return after
