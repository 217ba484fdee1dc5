"""What a game tells analysis about itself: the `ANALYSIS` of its `analysis` module.

Importing that module must not import Numba.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, cast

from paperpitch import registry
from paperpitch.analysis.position import Position
from paperpitch.bots.contract import Budget, Level
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Move, State

Verdict = Literal["solved", "winning", "unproven", "wrong"]
Task = Literal["win", "score", "choose", "improve"]


class Answer(NamedTuple):
    """What a solver's turn comes to."""

    verdict: Verdict
    replies: tuple[Move, ...] = ()
    """The other side's moves, up to the solver's next: its defence, or its refutation."""


class Solution(NamedTuple):
    moves: tuple[Move, ...]
    difficulty: float
    """From 1 to just under 6. Its whole part is the grade."""
    theme: str


def difficulty_of(effort: float, bounds: Sequence[float]) -> float:
    """`bounds` has the least effort of each grade, and then that of the very hardest puzzles."""
    grade = min(max(bisect(bounds, effort), 1), len(bounds) - 1)
    low, high = bounds[grade - 1 : grade + 1]
    return grade + min(max((effort - low) / (high - low), 0), 0.99)


class Setter(Protocol):
    """One kind of puzzle. Each method gives the same result whenever it is asked."""

    @property
    def task(self) -> Task: ...

    @property
    def themes(self) -> Mapping[str, Message]:
        """What each theme is called."""

    @property
    def level(self) -> Level:
        """Of the self-play that is mined."""

    def worth_searching(self, game: list[State]) -> list[int]:
        """Which of a game's positions, by index. It is given them as the game goes on, and the
        game is broken off once it names any."""

    def shown_as(self, game: Position) -> Position:
        """A mined position as it is kept: with its moves only if the board shows them."""

    def likeness(self, state: State) -> Hashable:
        """Equal for positions that are the same puzzle, such as mirror images."""

    def puzzle_at(self, state: State) -> Solution | None:
        """None unless the position is worth setting to anybody."""

    def missed(self, state: State, played: Move, best: str, missed_win: bool) -> Solution | None:
        """What a player overlooked here, if it makes a puzzle."""

    def answer(self, start: State, state: State) -> Answer:
        """Judges the solver's turn that led to `state`, in the puzzle that began at `start`."""


class Proof(NamedTuple):
    winner: int
    turn: str
    """A winning turn, or the one that was found to hold out longest."""
    within: int
    """The game ends within so many turns, counting both seats'. A quicker win may exist."""


@dataclass(frozen=True, kw_only=True)
class GameAnalysis:
    nodes: int = 30
    """What a review gives to each move, which should take about a tenth of a second. The default
    suits the generic search."""
    setter: Setter | None = None
    ends: Callable[[State], Mapping[tuple[int, int], str]] | None = None
    """Where a turn of several steps can end, each with a turn that does."""
    prove: Callable[[State, Budget], Proof | None] | None = None
    """For `paperpitch solve`. It gives None if the budget or the memory runs out first."""
    is_stuck: Callable[[State, int], bool] = lambda state, seat: False
    """Whether the seat has just run into a dead end."""
    puzzle_caption: Callable[[State], Message] | None = None
    """What the solver of a printed puzzle must know, and the picture does not show."""


def analysis_of(game: str) -> GameAnalysis:
    module = registry.module(game, "analysis")
    return cast(GameAnalysis, module.ANALYSIS) if module else GameAnalysis()
