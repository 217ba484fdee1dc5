"""The five levels. Each plays the best move that it sees; the weaker ones see less, and blurred."""

import random
from typing import NamedTuple

from paperpitch.bots.contract import Budget, CompiledBot, Opinion
from paperpitch.bots.nets import Weights
from paperpitch.game.longline.bots.analyst import winning_chance
from paperpitch.game.longline.bots.engine import Engine, Sight
from paperpitch.game.longline.rules.state import LongLineState


class _Level(NamedTuple):
    nodes: int | None
    sight: Sight


_LEVELS = {
    1: _Level(1, Sight(blur=1.2, looks_ahead=False, learned=False)),
    2: _Level(800, Sight(blur=0.8, learned=False)),
    3: _Level(4_000, Sight(blur=0.4, learned=False)),
    4: _Level(20_000, Sight(blur=0.2)),
    5: _Level(None, Sight()),
}


class SearchBot(CompiledBot[LongLineState]):
    game = "longline"

    def __init__(self, level: int, budget: Budget, rng: random.Random, net: Weights | None) -> None:
        nodes, sight = _LEVELS[level]
        self.budget = budget.or_nodes(nodes)
        if net is not None:
            sight = sight._replace(looks_ahead=True, learned=True)
        self._engine = Engine(rng, sight, net)

    def _choose(self, state: LongLineState, seat: int) -> str:
        verdict = self._engine.choose(state, self.budget)
        self.nodes = self._engine.nodes
        self.opinion = Opinion(2 * winning_chance(state, verdict) - 1)
        return verdict.move
