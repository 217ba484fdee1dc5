"""A search tree for moves made at once: every node is a matrix game, and is solved exactly.

A cell of a node's matrix starts as the network's judgement of where that pair of moves leads.
The tree grows one node at a time, under the cell that matters most to the two mixes, and then each
matrix on the way back to the root is solved again. Values are seat 0's: 1 is the next goal at once.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.cards.bots.matrix import solve
from paperpitch.game.cards.bots.network import SCRATCH, Network, Scratch, evaluate
from paperpitch.game.cards.kernel import MOST_MOVES, NONE, POSITION, Position, legal_moves, step
from paperpitch.jit import compiled

DISCOUNT = 0.99
"""What a goal loses for each turn that it is put off. Without it a sure winner need never hurry."""
CLOSING_TURNS = 12
"""With fewer turns than this left, the score counts for more and the board for less."""

_CURIOSITY = 0.25
"""The attention that a move outside the mix gets if it is as good as those in it."""
_NEARLY = 0.04
"""That attention falls by a factor e for each such step of value that the move is worse."""

_UNOPENED, _SETTLED = 0, -1
"""In place of a cell's child: none yet, and none ever since the cell is a goal or the end."""

NODE = np.dtype(
    [
        ("payoffs", np.float32, (MOST_MOVES, MOST_MOVES)),
        ("mix", np.float32, (2, MOST_MOVES)),
        ("attention", np.float32, (2, MOST_MOVES)),
        ("value", np.float32),
        ("scratch", SCRATCH),
        ("visits", np.int32),
        ("children", np.int16, (MOST_MOVES, MOST_MOVES)),
        ("parent", np.int16),
        ("cell", np.int8, (2,)),  # its row and column in the parent
        ("counts", np.int8, (2,)),
        ("moves", np.int8, (2, MOST_MOVES)),
        ("position", POSITION),
        ("trial", POSITION),
    ],
    align=True,
)
Node = Any
"""One record of `NODE`."""


@compiled
def fill(network: Network, node: Node) -> int:
    """Judge each pair of the node's listed moves and solve it. Returns how many pairs there are."""
    for row in range(node.counts[0]):
        for column in range(node.counts[1]):
            node.trial = node.position
            scorer = step(node.trial, node.moves[0, row], node.moves[1, column])
            if scorer != NONE:
                node.payoffs[row, column] = 1 - 2 * scorer
            else:
                node.payoffs[row, column] = DISCOUNT * _outlook(network, node.trial, node.scratch)
            ended = scorer != NONE or node.trial.over
            node.children[row, column] = _SETTLED if ended else _UNOPENED
    node.visits = 1
    _resolve(node)
    return int(node.counts[0] * node.counts[1])


@compiled
def list_moves(node: Node) -> None:
    for seat in range(2):
        node.counts[seat] = legal_moves(node.position, seat, node.moves[seat])


@compiled
def _outlook(network: Network, position: Position, scratch: Scratch) -> float:
    """To a side that is ahead, running out of turns is as good as a goal."""
    standing = np.sign(position.score[0] - position.score[1])
    open_play = min(position.turns_left / CLOSING_TURNS, 1.0)
    return float(open_play * evaluate(network, position, scratch) + (1 - open_play) * standing)


@compiled
def _resolve(node: Node) -> None:
    node.value = solve(node.payoffs, node.counts[0], node.counts[1], node.mix)
    for seat in range(2):
        for index in range(node.counts[seat]):
            regret = abs(expected(node, seat, index) - node.value)
            curiosity = _CURIOSITY * np.exp(-regret / _NEARLY) / np.sqrt(node.counts[seat])
            node.attention[seat, index] = node.mix[seat, index] + curiosity


@compiled
def expected(node: Node, seat: int, index: int) -> float:
    """The value of one of a seat's moves against the other seat's mix."""
    total = 0.0
    for other in range(node.counts[1 - seat]):
        payoff = node.payoffs[other, index] if seat else node.payoffs[index, other]
        total += payoff * node.mix[1 - seat, other]
    return total


@compiled
def grow(network: Network, tree: NDArray[Any], size: int, budget: int) -> tuple[int, int]:
    """Open nodes while `budget` has positions for them, and the tree has room and open cells.

    The root, `tree[0]`, has been filled. Returns the new size and how many were judged.
    """
    judged = 0
    while judged < budget and size < len(tree) and tree[0].visits < 4 * len(tree):
        here = 0
        while True:
            node = tree[here]
            node.visits += 1
            row, column = _neediest(tree, node)
            if row == NONE or node.children[row, column] == _UNOPENED:
                break
            here = node.children[row, column]
        if row == NONE:
            continue
        child = tree[size]
        child.position = node.position
        step(child.position, node.moves[0, row], node.moves[1, column])
        list_moves(child)
        if judged + child.counts[0] * child.counts[1] > budget:
            break
        child.parent, child.cell[0], child.cell[1] = here, row, column
        node.children[row, column] = size
        judged += fill(network, child)
        _back_up(tree, size)
        size += 1
    return size, judged


@compiled
def _neediest(tree: NDArray[Any], node: Node) -> tuple[int, int]:
    """The open cell whose visits lag furthest behind the attention that it is due."""
    best, most = (NONE, NONE), 0.0
    for row in range(node.counts[0]):
        for column in range(node.counts[1]):
            due, child = (
                node.attention[0, row] * node.attention[1, column],
                node.children[row, column],
            )
            if due > most and child != _SETTLED:
                need = due / (1 if child == _UNOPENED else 1 + tree[child].visits)
                if need > most:
                    best, most = (row, column), need
    return best


@compiled
def _back_up(tree: NDArray[Any], here: int) -> None:
    while here != 0:
        child = tree[here]
        here = child.parent
        tree[here].payoffs[child.cell[0], child.cell[1]] = DISCOUNT * child.value
        _resolve(tree[here])
