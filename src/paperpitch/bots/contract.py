"""What every game's computer players and analyst are."""

import random
from abc import ABC, abstractmethod
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from paperpitch import registry
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import State, check_state
from paperpitch.rules.errors import InvalidOptions

Level = int | Literal["random", "greedy"]
LEVELS: tuple[Level, ...] = ("random", "greedy", 1, 2, 3, 4, 5)

DEFAULT_SECONDS = 1.0
"""How long level 5 thinks when it is given no budget."""

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Budget:
    """What a search may spend on one move. It stops at whichever limit it meets first.

    Levels 1 to 4 have a node budget of their own, which `nodes` replaces and `seconds` only caps.
    """

    seconds: float | None = None
    nodes: int | None = None

    def or_nodes(self, nodes: int | None) -> "Budget":
        """This budget, with a level's own node count (None for level 5) where none was given."""
        nodes = self.nodes or nodes
        return Budget(self.seconds or (None if nodes else DEFAULT_SECONDS), nodes)


class Bot(ABC, Generic[S]):
    """A computer player. It may keep what it learned in one call for the next.

    A pickled or deep-copied bot goes on to play as the original would.
    """

    game: str
    nodes: int = 0
    """How many positions it has evaluated so far."""

    def choose(self, state: State, seat: int | None = None) -> str:
        """A move for `seat`; in Paper Soccer, the rest of the turn."""
        check_state(state)
        if state.game != self.game:
            raise InvalidOptions(
                Message("this bot plays {own}, not {other}", own=self.game, other=state.game)
            )
        seat = state.mover(seat)
        return self._choose(state.seen_by(seat), seat)  # type: ignore[arg-type]

    @abstractmethod
    def _choose(self, state: S, seat: int) -> str:
        """`state` is of this bot's game, and the other seat's secret has been dropped."""


class CompiledBot(Bot[S]):
    """A bot that runs its game's compiled engine."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        """In another process, loading the engine would use up the first move's time."""
        registry.bots(self.game).warm_up()
        vars(self).update(state)


@dataclass(frozen=True)
class Assessment:
    """A judgement of one decision. Chances are the mover's, from 0 to 1; a draw counts half."""

    best: str
    chance: float
    """With the best play."""
    played_chance: float
    """With the move that was played, judged on what the mover could know."""
    proven: bool = False
    """`chance` is a proof, not an estimate."""
    played_proven: bool = False
    mix: Mapping[str, float] | None = None
    """Where both choose at once: how often a sound player makes each move."""


class Analyst(Protocol):
    def assess(self, state: State, seat: int, played: str) -> Assessment:
        """Judge the whole turn `played`. `state` holds no secret of the other seat."""


class GameBots(Protocol):
    """What a game's `bots` module offers. Importing it must not import Numba."""

    CALIBRATED: Mapping[str, Container[object]] | None
    """The values of each option for which the engine's estimates have been measured to be winning
    chances, by `benchmarks/chances.py`. An option that is left out may have any value. None means
    that nothing has been measured, so only proofs are shown."""

    def make_bot(self, level: Level, budget: Budget, rng: random.Random) -> Bot[State]:
        """A bot of any level but "random", ready to answer in time."""

    def make_analyst(self, budget: Budget, rng: random.Random) -> Analyst: ...

    def warm_up(self) -> None:
        """Compile, or load from the cache, all that this game's rules and bots run."""
