"""The five levels. Each plays the best move that it sees; the weaker ones see less, and blurred."""

import random
from typing import NamedTuple

from paperpitch.bots.contract import Budget, CompiledBot
from paperpitch.game.longline.bots.engine import Engine, Sight
from paperpitch.game.longline.rules.state import LongLineState


class _Level(NamedTuple):
    nodes: int | None
    sight: Sight


_LEVELS = {
    1: _Level(1, Sight(blur=1.2, looks_ahead=False)),
    2: _Level(800, Sight(blur=0.8)),
    3: _Level(4_000, Sight(blur=0.4)),
    4: _Level(20_000, Sight(blur=0.2)),
    5: _Level(None, Sight()),
}


class SearchBot(CompiledBot[LongLineState]):
    game = "longline"

    def __init__(self, level: int, budget: Budget, rng: random.Random) -> None:
        nodes, sight = _LEVELS[level]
        self._budget = budget.or_nodes(nodes)
        self._engine = Engine(rng, sight)

    def _choose(self, state: LongLineState, seat: int) -> str:
        move = self._engine.choose(state, self._budget)
        self.nodes = self._engine.nodes
        return move
