"""What a match needs of each side."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from paperpitch.arena.clock import Clock
from paperpitch.bots.contract import Opinion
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


class Question(NamedTuple):
    """Neither `state` nor `moves` holds the other seat's secret."""

    state: State
    seat: int
    moves: Sequence[Move]
    position: str | None = None
    """The text of the position that the moves start from, unless that is the usual one."""
    clock: Clock | None = None


class Answer(NamedTuple):
    turn: str
    opinion: Opinion = Opinion()


class Transcript(NamedTuple):
    """What passed between us and an outside bot in one game."""

    command: str
    input: bytes
    errors: bytes


class Player(Protocol):
    """One side in one game."""

    def answer(self, question: Question) -> Answer:
        """A whole turn, or a `Fault`."""

    def finish(self, record: Record, seat: int) -> None:
        """Tell it how the game ended."""

    def close(self) -> None: ...

    @property
    def nodes(self) -> int | None:
        """How many positions it has evaluated, if that is known."""

    @property
    def transcript(self) -> Transcript | None:
        """An outside bot's, complete once it is closed."""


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


def step_by_step(question: Question, ask: Callable[[Question], Answer]) -> Answer:
    """A bot that stops in mid-turn is asked again. Its first opinion stands for the turn."""
    state, seat, turn, opinion = question.state, question.seat, "", Opinion()
    while not turn or state.mid_turn:
        moves = [*question.moves, Move(seat, turn)] if turn else question.moves
        part, said = ask(question._replace(state=state, moves=moves))
        try:
            state = state.play(part, seat)
        except IllegalMove as error:
            raise Fault("illegal", f"it answered {quoted(part)}: {error}") from None
        turn, opinion = turn + part, said if opinion == Opinion() else opinion
    return Answer(turn, opinion)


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
