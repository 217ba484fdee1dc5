"""Computer players, an analyst and best lines for a game that brings none of its own."""

import random
from types import MappingProxyType

from paperpitch.bots.contract import Analyst, Assessment, Bot, Budget, Level, Opinion
from paperpitch.bots.evaluation import Evaluation, Line
from paperpitch.bots.tree_search import Search, for_seat
from paperpitch.rules.contract import State

_PLAYOUTS: dict[Level, int | None] = {1: 5, 2: 20, 3: 70, 4: 200, 5: None}
_GREEDY = Budget(nodes=1)
"""With one playout, a bot takes a win, avoids losing at once, and otherwise moves at random."""


class GenericBots:
    """It stands in for a game's `bots` and `lines` modules."""

    CALIBRATED = None
    RATINGS = MappingProxyType({2: 1500})

    def __init__(self, game: str) -> None:
        self._game = game

    def make_bot(self, level: Level, budget: Budget, rng: random.Random) -> Bot[State]:
        own = _GREEDY if level == "greedy" else budget.or_nodes(_PLAYOUTS[level])
        return _SearchBot(self._game, own, rng)

    def make_analyst(self, budget: Budget, rng: random.Random) -> Analyst:
        return _SearchAnalyst(budget.or_nodes(None), rng)

    def warm_up(self) -> None:
        """Nothing here is compiled."""

    def best_lines(
        self, state: State, seat: int, count: int, budget: Budget, rng: random.Random
    ) -> Evaluation:
        search = Search(rng)
        root = search.run(state, seat, budget)
        turns = [search.whole_turn(root, move) for move in root.ranked()[:count]]
        lines = tuple(
            Line((turn,), for_seat(end.value, seat), end.proof is not None) for turn, end in turns
        )
        return Evaluation(for_seat(root.value, seat), root.proof is not None, lines)


class _SearchBot(Bot[State]):
    def __init__(self, game: str, budget: Budget, rng: random.Random) -> None:
        self.game = game
        self.budget = budget
        self._search = Search(rng)

    def _choose(self, state: State, seat: int) -> str:
        root = self._search.run(state, seat, self.budget)
        self.nodes = self._search.playouts
        self.opinion = Opinion(2 * for_seat(root.value, seat) - 1)
        return self._search.whole_turn(root, root.ranked()[0])[0]


class _SearchAnalyst:
    def __init__(self, budget: Budget, rng: random.Random) -> None:
        self._budget = budget
        self._search = Search(rng)

    def assess(self, state: State, seat: int, played: str) -> Assessment:
        root = self._search.run(state, seat, self._budget)
        best, _ = self._search.whole_turn(root, root.ranked()[0])
        after = self._search.run(state.play(played, seat), None, self._budget)
        chances = for_seat(root.value, seat), for_seat(after.value, seat)
        return Assessment(best, *chances, root.proof is not None, after.proof is not None)
