"""What `paperpitch train` needs of a game: the `RECIPES` of its `training` module, by name.

The first is the default. Importing that module must import neither PyTorch nor Numba.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from paperpitch.bots.nets import Weights
from paperpitch.rules.contract import State

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from paperpitch.training.model import Model

Samples: TypeAlias = "NDArray[Any]"
"""An array of records, which only the game's own code looks into."""
Report = Callable[[str, int, int], None]
"""It is told the stage, how much of that is done, and how much there is to do."""


@dataclass(frozen=True)
class Plan:
    """The settings of a run. They may change when it is resumed."""

    generations: int
    games: int
    nodes: int
    rate: float
    """The first learning rate. It falls evenly over the generations."""
    gate_games: int


class Generation(NamedTuple):
    """A point on the learning curve."""

    number: int
    games: int
    nodes: int
    rate: float
    samples: int
    error: float
    score: float
    """Of the new net against the best so far."""
    promoted: bool
    seconds: float


class Teacher(Protocol):
    """The part of a recipe that needs PyTorch and Numba."""

    def model(self) -> "Model":
        """With random weights."""

    def shipped(self) -> Weights: ...

    def self_play(self) -> Callable[[Weights | None, int, int, int], Samples]:
        """A function of the weights, the nodes, the number of games and a seed. It is sent to
        workers, so it must not need PyTorch. Without weights, it plays by a rule of thumb."""


@dataclass(frozen=True, kw_only=True)
class Recipe:
    game: str
    teacher: Callable[[], Teacher]
    plan: Plan
    """The defaults of the command."""
    start: Callable[[random.Random], State]
    """A start for a pair of gating games, with options drawn as in self-play."""
    gate_nodes: int
    games_a_round: int
    games_a_job: int
    window: int
    """So many of the latest samples are kept to be fitted."""
    batch: int
    passes: float
    """Samples fitted for each new one."""
    untaught_rounds: int = 0
    """A new net knows less than the rule of thumb does, which therefore plays so many rounds."""
    upgrade: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    """Turns what version 0.1.0 saved into the `current`, `average`, `best` and `curve` of a run."""
