"""A search of one Card Soccer decision, within a budget."""

import math
import random
import time
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperpitch.bots.contract import Budget
from paperpitch.game.cards.bots import network
from paperpitch.game.cards.bots.tree import NODE, Node, fill, grow, list_moves
from paperpitch.game.cards.kernel import MOVES, encoded
from paperpitch.game.cards.rules import GAME
from paperpitch.game.cards.rules.board import Board
from paperpitch.game.cards.rules.state import CardsState

SURE_GOAL = 0.9999
"""A value above this is a shot that no reply stops."""

_MOST_NODES = 4096
"""About 50 MB, and four million positions judged."""
_BETWEEN_CLOCKS = 10_000
"""Positions judged between two looks at the clock: about 2 ms."""
_SPARE_SECONDS = 0.005


class Solution(NamedTuple):
    """A decision as one seat's matrix game. A payoff of 1 is that seat's goal at once."""

    moves: list[str]
    replies: list[str]
    """The other seat's moves; only Stay when it has no decision."""
    payoffs: NDArray[np.float32]
    """A row for each move and a column for each reply."""
    mix: NDArray[np.float32]
    reply_mix: NDArray[np.float32]
    judged: int

    @property
    def values(self) -> NDArray[np.float32]:
        """What each move is worth against the other side's sound mix."""
        return self.payoffs @ self.reply_mix

    @property
    def value(self) -> float:
        return float(self.mix @ self.values)

    @property
    def likeliest(self) -> str:
        return self.moves[int(self.mix.argmax())]


def search(
    state: CardsState,
    seat: int,
    budget: Budget,
    rng: random.Random | None = None,
    net: network.Net | None = None,
) -> Solution:
    """Solve the decision, after the toss.

    Every pair of moves is judged at least once. But given `rng`, a budget too small for that is
    kept by overlooking some of the replies, picked at random.
    """
    deadline = time.perf_counter() + (budget.seconds or math.inf) - _SPARE_SECONDS
    allowed = budget.nodes or math.inf
    tree = np.empty(int(min(_MOST_NODES, 2 + allowed / 100)), NODE)
    root, weights = tree[0], (net or network.shipped()).record
    root["position"] = encoded(state)
    list_moves(root)
    if rng and budget.nodes:
        _overlook(root, seat, budget.nodes, rng)
        _overlook(root, 1 - seat, max(budget.nodes // int(root["counts"][seat]), 1), rng)
    size, judged = 1, fill(weights, root)
    while abs(root["value"]) < SURE_GOAL and time.perf_counter() < deadline:
        size, more = grow(weights, tree, size, int(min(_BETWEEN_CLOCKS, allowed - judged)))
        judged += more
        if not more:
            break
    return _solution(root, seat, judged)


@cache
def kick_off_edge() -> float:
    """The value of having the ball at the start. Finding it runs all the compiled code."""
    state = CardsState(GAME.new({}).options, Board.kick_off(0))
    return search(state, 0, Budget(nodes=_BETWEEN_CLOCKS)).value


def _overlook(root: Node, seat: int, most: int, rng: random.Random) -> None:
    moves = root["moves"][seat, : root["counts"][seat]].tolist()
    if len(moves) > most:
        root["moves"][seat, :most] = rng.sample(moves, most)
        root["counts"][seat] = most


def _solution(root: Node, seat: int, judged: int) -> Solution:
    counts = root["counts"]
    moves = [[MOVES[move] for move in root["moves"][side, : counts[side]]] for side in range(2)]
    mixes = [root["mix"][side, : counts[side]].copy() for side in range(2)]
    payoffs = root["payoffs"][: counts[0], : counts[1]]
    return Solution(
        moves[seat],
        moves[1 - seat],
        -payoffs.T if seat else payoffs.copy(),
        mixes[seat],
        mixes[1 - seat],
        judged,
    )
