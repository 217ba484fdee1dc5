"""Games of the engine against itself, turned into samples."""

import math

import numpy as np
from numpy.typing import NDArray

from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.bots.engine import Engine
from paperpitch.game.bounce.bots.net import Weights
from paperpitch.game.bounce.bots.search import merit, node_here, search
from paperpitch.game.bounce.bots.tree import Tree, forget, has_room, play_edge, undo_edge
from paperpitch.game.bounce.bots.values import is_proof
from paperpitch.game.bounce.kernel.board import board_of
from paperpitch.game.bounce.kernel.machine import Record, kernel
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.game.bounce.training.samples import SAMPLE, Samples, harvest
from paperpitch.rules import new

_MOST_TURNS = 66
"""Each turn uses up one of the 65 fresh dots."""
_MOST_WILD_TURNS = 10
_WILD_TEMPERATURE = 0.3
_TEMPERATURE = 0.02
"""A turn that is worse by this much is played 1/e times as often."""
_HINDSIGHT = 0.8
"""The λ of TD(λ): how much of a later surprise is carried back to each earlier position."""
_NEAR_BEST = 0.08
"""A turn that is worse than the best by more says nothing of its position's value."""

_PLAYED = np.dtype([("node", np.int64), ("edge", np.int64), ("merit", np.float64)])


def self_play(weights: Weights | None, nodes: int, games: int, seed: int) -> Samples:
    rng = np.random.default_rng(seed)
    engine = Engine(Budget(nodes=nodes), weights, seed, edges=2 * _MOST_TURNS * (nodes + 200))
    tree, start = engine.tree, new("bounce")
    assert isinstance(start, BounceState)
    tree.status["uses_net"] = weights is not None
    board, played = board_of(start), np.zeros(_MOST_TURNS, _PLAYED)
    samples, harvests = np.empty(len(tree.nodes) + _MOST_TURNS, SAMPLE), []
    for _ in range(games):
        forget(tree)
        temperatures = np.full(_MOST_TURNS, _TEMPERATURE)
        temperatures[: rng.integers(_MOST_WILD_TURNS + 1)] = _WILD_TEMPERATURE
        turns = _play(tree, board, nodes, temperatures, rng.random(_MOST_TURNS), played)
        taken = np.zeros(tree.status["nodes"], np.bool_)
        count = _look_back(tree, board, played[:turns], taken, samples)
        harvests.append(samples[:count].tobytes())
    return np.frombuffer(b"".join(harvests), SAMPLE)


@kernel
def _play(
    tree: Tree,
    board: Record,
    nodes: int,
    temperatures: NDArray[np.float64],
    dice: NDArray[np.float64],
    played: Record,
) -> int:
    """Play until the result is proven, and return how many positions were searched."""
    turns = 0
    while True:
        search(tree, board, tree.status.work + nodes, max(nodes, 1024))
        turn = played[turns]
        turn.node = node_here(tree, board)
        node = tree.nodes[turn.node]
        turn.edge = _draw_edge(tree, node, temperatures[turns], dice[turns])
        turns += 1
        if is_proof(node.value) or turn.edge < 0 or not has_room(tree, 1):
            return turns
        turn.merit = merit(tree, tree.edges[turn.edge])
        play_edge(tree, board, tree.edges[turn.edge])


@kernel
def _draw_edge(tree: Tree, node: Record, temperature: float, die: float) -> int:
    """An edge drawn by the softmax of its merit, or -1 if all are proven lost."""
    chosen, total = -1, 0.0
    for index in range(node.first, node.first + node.count):
        total += _odds(tree, index, temperature)
    left = die * total
    for index in range(node.first, node.first + node.count):
        odds = _odds(tree, index, temperature)
        if odds > 0 and left >= 0:
            chosen, left = index, left - odds
    return chosen


@kernel
def _odds(tree: Tree, edge: int, temperature: float) -> float:
    value = merit(tree, tree.edges[edge])
    return 0.0 if is_proof(value) else math.exp(value / temperature)


@kernel
def _look_back(
    tree: Tree,
    board: Record,
    played: Record,
    taken: NDArray[np.bool_],
    samples: Samples,
) -> int:
    """Take the game back turn by turn, labelling each position and the tree under it."""
    count, later = 0, 0.0
    for index in range(len(played) - 1, -1, -1):
        turn, sample, is_last = played[index], samples[count], index == len(played) - 1
        if not is_last:
            undo_edge(tree, board, tree.edges[turn.edge])
        count = harvest(tree, board, turn.node, taken, samples, count)
        if not is_last and turn.merit >= sample.value - _NEAR_BEST:
            sample.value = min(max(sample.value + _HINDSIGHT * (-later - turn.merit), -1.0), 1.0)
        later = sample.value
    return count
