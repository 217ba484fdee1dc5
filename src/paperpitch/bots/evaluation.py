"""What the engine thinks of a position, in any game."""

import random
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from paperpitch import registry
from paperpitch.bots import checked_budget, net_for
from paperpitch.bots.calibration import shown_chance
from paperpitch.bots.contract import Budget
from paperpitch.bots.nets import NetFile, Weights
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.contract import State, check_state
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import plain

MOST_LINES = 100
MOST_TURNS = 8
"""In one line."""


class Line(NamedTuple):
    moves: tuple[str, ...]
    """A whole turn, and then the play that the engine expects."""
    chance: float | None
    proven: bool = False
    share: float | None = None
    """Where a secret choice has been solved: how often a sound player makes this move."""


@dataclass(frozen=True)
class Evaluation:
    """Chances are those of the seat to move, from 0 to 1; a draw counts half.

    A chance is None unless it is proven, or the engine's estimates have been measured with these
    options.
    """

    chance: float | None
    proven: bool
    lines: tuple[Line, ...]
    """In the engine's order of preference. There is always one."""


class GameLines(Protocol):
    """What a game's `lines` module offers."""

    def best_lines(
        self,
        state: State,
        seat: int,
        count: int,
        budget: Budget,
        rng: random.Random,
        net: Weights | None = None,
    ) -> Evaluation:
        """At most `count` lines. `state` holds no secret of the other seat."""


def evaluate(
    state: State,
    seat: int | None = None,
    *,
    lines: int = 3,
    seconds: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    net: NetFile | None = None,
    seed: int = 0,
) -> Evaluation:
    """The winning chance of the seat to move, and its best moves. It thinks as level 5 does."""
    check_state(state)
    lines, seed = plain(lines), plain(seed)
    if not (type(lines) is int and 1 <= lines <= MOST_LINES):
        raise InvalidOptions(
            Message(
                "lines must be a whole number from 1 to {most}, not {value}",
                most=MOST_LINES,
                value=quoted(lines),
            )
        )
    budget = checked_budget(seconds, nodes, threads).or_nodes(None)
    seat = state.mover(seat)
    registry.bots(state.game).warm_up()
    engine = registry.lines(state.game)
    own_net = () if net is None else (net_for(state.game, net),)
    found = engine.best_lines(
        state.seen_by(seat), seat, lines, budget, random.Random(seed), *own_net
    )
    shown = tuple(
        line._replace(chance=shown_chance(state, line.chance, line.proven)) for line in found.lines
    )
    return Evaluation(shown_chance(state, found.chance, found.proven), found.proven, shown)


def share_of(budget: Budget, share: float) -> Budget:
    seconds, nodes = budget.seconds, budget.nodes
    return Budget(
        seconds and seconds * share, nodes and max(round(nodes * share), 1), budget.threads
    )
