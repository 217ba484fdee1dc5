"""Weighing the likely turns by what a short search says of each."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from paperpitch.bots.contract import Budget
from paperpitch.bots.nets import Weights
from paperpitch.game.bounce.bots.engine import Engine
from paperpitch.game.bounce.bots.features.rows import view_of
from paperpitch.game.bounce.bots.net import value_of
from paperpitch.game.bounce.bots.search import open_root, search
from paperpitch.game.bounce.bots.tree import Tree, forget
from paperpitch.game.bounce.bots.values import WON, is_proof
from paperpitch.game.bounce.kernel.board import PLAYING, board_of, play_steps, toggle, winner
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.jit.machine import Record, kernel, wide

TURNS = 24
"""So many of the likeliest are weighed."""
FACTS, HIDDEN = 19, 48
SHAPES = {"facts": (FACTS, HIDDEN), "facts_bias": (HIDDEN,), "weight": (HIDDEN,)}
_NODES = 150
"""For each turn."""


class Weigher:
    def __init__(self) -> None:
        self._engine = Engine(Budget(nodes=2 * TURNS * _NODES), seed=0)

    def facts(
        self, state: BounceState, rating: int, turns: Mapping[str, float]
    ) -> NDArray[np.float32]:
        """A row for each turn. The first column is the log of the step net's chance."""
        tree, board = self._engine.take_up(state.pitch), board_of(state)
        forget(tree)
        tree.worker["walk"]["dice"] = 0
        ways = (np.frombuffer(turn.encode(), np.uint8) - ord("0") for turn in turns)
        glance, value = np.array([_judged(tree, board, steps) for steps in ways]).T
        chances, turns_left = np.array(list(turns.values())), WON - np.abs(value)
        won, lost, glance, value = value > 1, value < -1, glance.clip(-1, 1), value.clip(-1, 1)
        shares = chances / chances.sum()
        columns = (
            *(np.log(chances), np.log(chances / chances.max()) / 3, np.log([*map(len, turns)])),
            *(glance, glance - shares @ glance, value, value - shares @ value, value - value.max()),
            *(won, won & (turns_left <= 1), won & (turns_left <= 3), shares @ won),
            *(lost, lost & (turns_left <= 1), lost & (turns_left <= 2), lost & (turns_left <= 4)),
            *(shares @ lost, (rating - 1400) / 250, state.path.count(" ") / 30 - 1),
        )
        return np.column_stack(np.broadcast_arrays(*columns)).astype(np.float32)


def weighed(weights: Weights, facts: NDArray[np.float32]) -> NDArray[np.float64]:
    """The turns' chances, which add up to 1."""
    hidden = np.maximum(facts @ weights["facts"] + weights["facts_bias"], 0)
    scores = (facts[:, 0] + hidden @ weights["weight"]).astype(np.float64)
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())


@kernel
def _judged(tree: Tree, board: Record, steps: NDArray[np.uint8]) -> tuple[float, float]:
    """A turn's value for its player, at a glance and after a search."""
    mover, worker = board.mover, tree.worker
    play_steps(board, steps)
    if winner(board) != PLAYING:
        glance = value = WON - 1 if winner(board) == mover else 1 - WON
    else:
        view = view_of(board, board.mover, False)
        glance = value = -value_of(tree.net, worker.scratch, tree.status.judge, board, view)
        if not is_proof(glance):
            until = worker.work + _NODES
            root = open_root(tree, board, np.False_)
            search(tree, board, root, until, wide(_NODES))
            value = -np.float64(tree.nodes[root].value)
        if is_proof(value):
            value -= np.sign(value)
    for index in range(len(steps) - 1, -1, -1):
        toggle(board, steps[index] ^ 4)
    board.mover = mover
    return glance, value
