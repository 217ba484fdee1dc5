"""What every game's computer players and analyst are."""

import random
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from paperpitch import registry
from paperpitch.bots.nets import Weights
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import State, check_state
from paperpitch.rules.errors import InvalidOptions

Level = int | str
"""1 to 5, "random", "greedy", or a rating as in "rating1300"."""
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
    threads: int = 1
    """The most that it may use. They share the nodes."""

    def or_nodes(self, nodes: int | None) -> "Budget":
        """This budget, with a level's own node count (None for level 5) where none was given."""
        nodes = self.nodes or nodes
        return Budget(self.seconds or (None if nodes else DEFAULT_SECONDS), nodes, self.threads)


class Opinion(NamedTuple):
    """What a bot thought as it chose a move."""

    score: float | None = None
    """For its own seat. A built-in bot's runs from -1 for a loss to 1 for a win."""
    comment: str = ""
    policy: Mapping[str, float] | None = None
    """The share of its search, or of its mix, that each whole turn got."""


class Bot(Generic[S]):
    """A computer player. It may keep what it learned in one call for the next.

    A pickled or deep-copied bot goes on to play as the original would. A user's own overrides
    `choose`.
    """

    game: str
    nodes: int = 0
    """How many positions it has evaluated so far."""
    opinion: Opinion = Opinion()
    """Of the move that it chose last."""
    budget: Budget = Budget()
    """Of a bot that searches. A match with a clock replaces it before each move."""

    def choose(self, state: State, seat: int | None = None) -> str:
        """A move for `seat`; in Paper Soccer, the rest of the turn."""
        check_state(state)
        if state.game != self.game:
            raise InvalidOptions(
                Message("this bot plays {own}, not {other}", own=self.game, other=state.game)
            )
        seat = state.mover(seat)
        return self._choose(state.seen_by(seat), seat)  # type: ignore[arg-type]

    def _choose(self, state: S, seat: int) -> str:
        """`state` is of this bot's game, and the other seat's secret has been dropped."""
        raise NotImplementedError(f"{type(self).__name__} must override choose(state, seat)")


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

    RATINGS: Mapping[Level, int]
    """How strong the built-in bots are, as `benchmarks/ratings.py` measures it. In a server's
    ladder they are the anchors."""

    def make_bot(
        self, level: Level, budget: Budget, rng: random.Random, net: Weights | None = None
    ) -> Bot[State]:
        """A bot of level 1 to 5, or "greedy", ready to answer in time. Only a game that has a
        `training` module is given a net, which replaces the level's own judgement."""

    def make_analyst(self, budget: Budget, rng: random.Random) -> Analyst: ...

    def warm_up(self) -> None:
        """Compile, or load from the cache, all that this game's rules and bots run."""
