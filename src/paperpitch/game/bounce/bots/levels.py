"""Levels 1 to 5 of Paper Soccer: one search, with more nodes and better judgement as they rise."""

import random
from typing import NamedTuple

from paperpitch.bots.contract import Budget, CompiledBot
from paperpitch.game.bounce.bots.engine import Engine, Style
from paperpitch.game.bounce.bots.net import shipped_weights
from paperpitch.game.bounce.rules.state import BounceState


class Strength(NamedTuple):
    nodes: int | None
    uses_net: bool
    style: Style


STRENGTHS = {
    1: Strength(1, False, Style(noise=0.3, sight=1, first_width=4)),
    2: Strength(60, False, Style(noise=0.1, first_width=16)),
    3: Strength(150, True, Style(noise=0.4, first_width=24)),
    4: Strength(1500, True, Style(noise=0.15)),
    5: Strength(None, True, Style()),
}


class SearchBot(CompiledBot[BounceState]):
    game = "bounce"

    def __init__(self, level: int, budget: Budget, rng: random.Random) -> None:
        nodes, uses_net, style = STRENGTHS[level]
        weights = shipped_weights() if uses_net else None
        self._engine = Engine(budget.or_nodes(nodes), weights, rng.getrandbits(48), style)

    def _choose(self, state: BounceState, seat: int) -> str:
        turn = self._engine.think(state).lines[0].turn
        self.nodes = self._engine.evaluations
        return turn
