"""Levels 1 to 5 of Card Soccer: one search, with less overlooked and misjudged at each level."""

import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperpitch.bots.contract import Budget, CompiledBot, Opinion
from paperpitch.bots.nets import Weights
from paperpitch.game.cards.bots.analyst import winning_chance
from paperpitch.game.cards.bots.matrix import solve
from paperpitch.game.cards.bots.network import Net
from paperpitch.game.cards.bots.search import SURE_GOAL, Solution, search
from paperpitch.game.cards.kernel import MOST_MOVES
from paperpitch.game.cards.rules.orders import SIGNS, STAY
from paperpitch.game.cards.rules.state import CardsState


class Skill(NamedTuple):
    nodes: int | None
    """A turn has about 1,000 pairs of orders, so less than that overlooks some replies."""
    blur: float
    """The standard deviation of the error in its opinion of each order. A goal is worth 1."""


SKILLS = {
    1: Skill(45, 0.4),
    2: Skill(150, 0.18),
    3: Skill(450, 0.08),
    4: Skill(900, 0.04),
    5: Skill(None, 0.0),
}

_OBVIOUS_SHARE = 0.15
"""More gains nothing against `greedy`, and gives more away to an opponent who knows of it."""
_AS_OBVIOUS = 0.03
"""An attack is a factor e less expected for each such step of value that it is worse."""


class LevelBot(CompiledBot[CardsState]):
    """Draws its order from the mix that does best against whatever the other side may do."""

    game = "cards"

    def __init__(
        self, level: int, budget: Budget, rng: random.Random, net: Weights | None = None
    ) -> None:
        self._net = None if net is None else Net(net)
        self._skill = SKILLS[level]
        self.budget = budget.or_nodes(self._skill.nodes)
        self._rng = rng

    def _choose(self, state: CardsState, seat: int) -> str:
        if state.phase == "toss":
            self.opinion = Opinion(0.0, policy=dict.fromkeys(SIGNS, 1 / len(SIGNS)))
            return self._rng.choice(SIGNS)
        mix = self.mix(state, seat)
        return self._rng.choices(list(mix), list(mix.values()))[0]

    def mix(self, state: CardsState, seat: int) -> dict[str, float]:
        """How likely it is to make each move."""
        solution = search(state, seat, self.budget, self._rng, self._net)
        self.nodes += solution.judged
        # Nobody misjudges an open net.
        blur = 0.0 if solution.value > SURE_GOAL else self._skill.blur
        errors = np.array([self._rng.gauss(0, blur) for _ in solution.moves])
        mix = _solved(solution, errors + _against_the_obvious(solution))
        self.opinion = Opinion(2 * winning_chance(state, seat, solution.value) - 1, policy=mix)
        return mix


def _against_the_obvious(solution: Solution) -> NDArray[np.float32] | float:
    """A side that is behind bets a little on the attack that would be best if it stayed still.

    That is a restricted Nash response: the optimal mix against an opponent who makes the obvious
    move some of the time, and otherwise plays perfectly.
    """
    if solution.value >= 0 or STAY not in solution.moves:
        return 0.0
    unopposed = solution.payoffs[solution.moves.index(STAY)]
    obvious = np.exp((unopposed.min() - unopposed) / _AS_OBVIOUS)
    gains: NDArray[np.float32] = solution.payoffs @ (obvious / obvious.sum())
    return gains * (_OBVIOUS_SHARE / (1 - _OBVIOUS_SHARE))


def _solved(solution: Solution, leanings: NDArray[np.float64]) -> dict[str, float]:
    """The optimal mix once each move's payoffs are raised by its leaning."""
    payoffs = solution.payoffs + np.clip(leanings, -1, 1).astype(np.float32)[:, None]
    mixes = np.zeros((2, MOST_MOVES), np.float32)
    solve(np.ascontiguousarray(payoffs), len(solution.moves), len(solution.replies), mixes)
    return dict(zip(solution.moves, mixes[0].tolist(), strict=False))
