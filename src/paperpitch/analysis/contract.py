"""How each game is coached: the `COACHING` of `games.NAME`, whose import loads no Numba."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Literal, NamedTuple, Protocol, cast

from paperpitch.bots.contract import Level
from paperpitch.rules.contract import Move, State

Verdict = Literal["solved", "winning", "unproven", "wrong"]


class Answer(NamedTuple):
    """What a solver's turn comes to."""

    verdict: Verdict
    replies: tuple[Move, ...] = ()
    """The other side's moves, up to the solver's next: its defence, or its refutation."""


class Solution(NamedTuple):
    moves: tuple[Move, ...]
    grade: int


class Setter(Protocol):
    """One kind of puzzle. Each method gives the same result whenever it is asked."""

    @property
    def task(self) -> Literal["win", "score"]: ...

    @property
    def level(self) -> Level:
        """Of the self-play that is mined."""

    def worth_searching(self, game: list[State]) -> list[int]:
        """Which of a game's positions, by index. It is given them as the game goes on, and the
        game is broken off once it names any."""

    def puzzle_at(self, state: State) -> Solution | None:
        """None unless the position is worth setting to anybody."""

    def missed(self, state: State, played: Move, best: str, missed_win: bool) -> Solution | None:
        """What a player overlooked here, if it makes a puzzle."""

    def answer(self, start: State, state: State) -> Answer:
        """Judges the solver's turn that led to `state`, in the puzzle that began at `start`."""


@dataclass(frozen=True, kw_only=True)
class Coaching:
    nodes: int = 10_000
    """About a tenth of a second's search: what a review gives to each move."""
    setter: Setter | None = None
    ends: Callable[[State], Mapping[tuple[int, int], str]] | None = None
    """Where a turn of several steps can end, each with a turn that does."""


def coaching_of(game: str) -> Coaching:
    module = f"{__name__}.{game}"
    return cast(Coaching, import_module(module).COACHING) if find_spec(module) else Coaching()
