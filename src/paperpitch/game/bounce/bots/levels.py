"""Levels 1 to 5 of Paper Soccer: one search, with more nodes and better judgement as they rise."""

import random
from typing import NamedTuple

from paperpitch.bots.contract import Budget, CompiledBot, Opinion
from paperpitch.bots.nets import Weights
from paperpitch.game.bounce.bots.engine import Engine, Style
from paperpitch.game.bounce.bots.weights import Net, Nets, NoNet, Shipped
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

    def __init__(self, level: int, budget: Budget, rng: random.Random, net: Weights | None) -> None:
        nodes, uses_net, style = STRENGTHS[level]
        own: Nets = Shipped() if uses_net else NoNet()
        nets = own if net is None else Net(net)
        self.budget = budget.or_nodes(nodes)
        self._engine = Engine(self.budget, rng.getrandbits(48), nets, style)

    def _choose(self, state: BounceState, seat: int) -> str:
        self._engine.budget = self.budget
        value, lines = self._engine.think(state)
        self.nodes = self._engine.evaluations
        visits = sum(line.visits for line in lines)
        # A proof cuts the search short, so its visits say little.
        policy = {line.turn: line.visits / visits for line in lines if line.visits}
        self.opinion = Opinion(min(max(value, -1), 1), policy=policy if abs(value) <= 1 else None)
        return lines[0].turn
