"""Games of the engine against itself, turned into samples.

Games are decided late, so each is also taken up again from a few of its later positions.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paperpitch.bots.contract import Budget
from paperpitch.bots.nets import Weights
from paperpitch.game.bounce.bots.engine import Engine, Style
from paperpitch.game.bounce.bots.search import merit, open_root, search
from paperpitch.game.bounce.bots.tree import EDGE, Tree, forget, play_edge, undo_edge
from paperpitch.game.bounce.bots.values import as_estimate, is_proof
from paperpitch.game.bounce.bots.weights import Net, NoNet
from paperpitch.game.bounce.kernel.board import board_of
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.game.bounce.training.samples import harvest, sample_layout
from paperpitch.jit.machine import Record, inner, kernel, wide
from paperpitch.rules import new
from paperpitch.training.contract import Samples

_STYLE = Style(exploration=0.04, minimax_share=0.6, widening=0.25, thrift=-2.5, doubt=8)
"""It judges fewer turns than a player does, which gives more samples."""
_MOST_WILD_TURNS = 10
_WILD_TEMPERATURE = 0.3
_TEMPERATURE = 0.02
"""A turn that is worse by this much is played 1/e times as often."""
_THOROUGH = 0.15
"""In this share of the positions every turn is judged, which teaches the policy."""
_FORKS, _FORKS_FROM, _FORKS_TO = 2, 0.4, 0.85
_HINDSIGHT = 0.75
"""The λ of TD(λ): how much of a later surprise is carried back to each earlier position."""
_LONG_HINDSIGHT = 0.95
"""The same for a sample's outlook."""
_NEAR_BEST = 0.08
"""A turn that is worse than the best by more says nothing of its position's value."""


def self_play(
    sizes: Sequence[tuple[int, int]], weights: Weights | None, nodes: int, games: int, seed: int
) -> Samples:
    """Each game is on a pitch of one of the sizes."""
    rng, dots = np.random.default_rng(seed), max((w + 1) * (h + 3) for w, h in sizes)
    nets = NoNet() if weights is None else Net(weights)
    engine = Engine(Budget(nodes=nodes), seed, nets, _STYLE, edges=3 * dots * (nodes + 100))
    samples = np.empty(len(engine.tree.nodes) + (1 + _FORKS) * dots, sample_layout(dots))
    played, harvests = np.zeros((2, dots), EDGE), []
    for _ in range(games):
        width, height = sizes[int(rng.integers(len(sizes)))]
        start = new("bounce", width=width, height=height)
        assert isinstance(start, BounceState)
        tree = engine.take_up(start.pitch)
        forget(tree)
        taken, dice = np.zeros(len(tree.nodes), np.bool_), rng.random((1 + _FORKS, dots, 2))
        count = _game(tree, board_of(start), nodes, dice, played, taken, samples)
        harvests.append(samples[:count].tobytes())
    return np.frombuffer(b"".join(harvests), samples.dtype)


@kernel
def _game(
    tree: Tree,
    board: Record,
    nodes: int,
    dice: NDArray[np.float64],
    played: Record,
    taken: NDArray[np.bool_],
    samples: Record,
) -> int:
    """Play a game and its forks, and return the number of samples."""
    count = length = 0
    for fork in range(len(dice)):
        chance, line = dice[fork, -1, 0], played[min(fork, 1)]
        shared = int(length * (_FORKS_FROM + (_FORKS_TO - _FORKS_FROM) * chance))
        wild = 1 if fork else int(chance * (_MOST_WILD_TURNS + 1))
        for index in range(shared):
            play_edge(tree, board, played[0, index])
        turns = _play(tree, board, nodes, wild, dice[fork], line)
        count = _look_back(tree, board, line, turns, taken, samples, count)
        for index in range(shared - 1, -1, -1):
            undo_edge(tree, board, played[0, index])
        if tree.status.full or tree.status.nodes == len(tree.nodes):
            break
        length = length or turns
    return count


@inner
def _play(
    tree: Tree, board: Record, nodes: int, wild: int, dice: NDArray[np.float64], line: Record
) -> int:
    """Play until the result is proven, and return how many positions were searched.

    Each edge of `line` has the steps that were played, their merit, and the node before them.
    """
    turns = 0
    while True:
        turn, until = line[turns], tree.worker.work + nodes
        root = open_root(tree, board, turns < wild or dice[turns, 0] < _THOROUGH)
        search(tree, board, root, until, max(nodes, 1024))
        turn.node, node = root, tree.nodes[root]
        temperature = _WILD_TEMPERATURE if turns < wild else _TEMPERATURE
        drawn = _draw_edge(tree, node, temperature, dice[turns, 1])
        turns += 1
        is_full = tree.status.full or tree.status.nodes == len(tree.nodes)
        if is_proof(node.value) or drawn < 0 or is_full:
            return turns
        edge = tree.edges[drawn]
        turn.value, turn.start, turn.length = merit(tree, edge), edge.start, edge.length
        play_edge(tree, board, turn)


@inner
def _draw_edge(tree: Tree, node: Record, temperature: float, die: float) -> int:
    """An edge drawn by the softmax of its merit, or -1 if all are proven lost."""
    chosen, total = -1, 0.0
    for index in range(node.first, node.first + node.judged):
        total += _odds(tree, index, temperature)
    left = die * total
    for index in range(node.first, node.first + node.judged):
        odds = _odds(tree, index, temperature)
        if odds > 0 and left >= 0:
            chosen, left = index, left - odds
    return chosen


@inner
def _odds(tree: Tree, edge: int, temperature: float) -> float:
    value = merit(tree, tree.edges[edge])
    return 0.0 if is_proof(value) else math.exp(value / temperature)


@inner
def _look_back(
    tree: Tree,
    board: Record,
    line: Record,
    turns: int,
    taken: NDArray[np.bool_],
    samples: Record,
    count: int,
) -> int:
    """Take the line back turn by turn, labelling each position and the tree under it."""
    later = outlook = 0.0
    for index in range(turns - 1, -1, -1):
        turn, sample, is_last = line[index], samples[count], index == turns - 1
        if not is_last:
            undo_edge(tree, board, turn)
        count = harvest(tree, board, wide(turn.node), taken, samples, count)
        sample.outlook = sample.value
        if not is_last and turn.value >= sample.value - _NEAR_BEST:
            sample.outlook = as_estimate(sample.value - _LONG_HINDSIGHT * (outlook + turn.value))
            sample.value = as_estimate(sample.value - _HINDSIGHT * (later + turn.value))
        later, outlook = sample.value, sample.outlook
    return count
