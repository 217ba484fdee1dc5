"""Best-first minimax over whole turns, with a UCT term (after arXiv 2012.10700).

Each visit follows the most promising turns down to a position that has not been expanded, judges
every turn from it, and carries the news back up. Positions reached in several ways share a node.
"""

import math

import numpy as np

from paperpitch.game.bounce.bots.expansion import (
    bring_best_untried_forward,
    contenders,
    expand,
    revalue,
)
from paperpitch.game.bounce.bots.tree import NO_NODE, Tree, has_room, play_edge, slot_of, undo_edge
from paperpitch.game.bounce.bots.values import a_turn_earlier, as_estimate, is_proof
from paperpitch.game.bounce.kernel.machine import Record, kernel, wide
from paperpitch.game.bounce.kernel.turns import MAX_TURNS

_WIDENING_FACTOR = 4


@kernel
def search(tree: Tree, board: Record, until: int, widest: int) -> bool:
    """Visit until `status.work` reaches `until`; false once more visits would be of no use.

    The mover must have no goal in reach, and the tree must have room for the root. No expansion
    but a node's first asks for more than `widest` turns, which bounds the overrun.
    """
    root = node_here(tree, board)
    while not is_proof(tree.nodes[root].value):
        if tree.status.work >= until:
            return True
        if not has_room(tree, 1):
            break
        _visit(tree, board, root, min(widest, MAX_TURNS))
    return False


@kernel
def node_here(tree: Tree, board: Record) -> int:
    """The node of the board's position, made and expanded if it is new."""
    slot = slot_of(tree, board.key)
    if tree.table[slot] == NO_NODE:
        tree.table[slot] = tree.status.nodes
        tree.status.nodes += 1
        node = tree.nodes[tree.table[slot]]
        node.key = board.key
        node.visits = node.first = node.count = node.tried = node.width = 0
        expand(tree, board, node, tree.status.first_width)
    return wide(tree.table[slot])


@kernel
def merit(tree: Tree, edge: Record) -> float:
    """Minimax alone trusts one lucky estimate, and the mean alone is slow to see a refutation."""
    if is_proof(edge.value):
        return np.float64(edge.value)
    share = tree.status.minimax_share
    return share * edge.value + (1 - share) * edge.mean  # type: ignore[no-any-return]


@kernel
def _visit(tree: Tree, board: Record, here: int, widest: int) -> None:
    status = tree.status
    status.work += 1
    depth = 0
    while not is_proof(tree.nodes[here].value):
        node = tree.nodes[here]
        chosen = _most_promising(tree, node)
        wider = _WIDENING_FACTOR * node.width
        wants_more = chosen < 0 or node.visits >= status.widening * node.width
        if wants_more and not node.complete and wider <= widest and has_room(tree, node.count + 1):
            expand(tree, board, node, wider)
            break
        if chosen < 0:
            break
        status.trail_nodes[depth], status.trail_edges[depth] = here, chosen
        depth += 1
        edge = tree.edges[chosen]
        play_edge(tree, board, edge)
        if edge.node == NO_NODE:
            node.tried += 1
            bring_best_untried_forward(tree, node)
            here = edge.node = node_here(tree, board)
            break
        here = edge.node
    _carry_up(tree, board, here, depth)


@kernel
def _most_promising(tree: Tree, node: Record) -> int:
    """The edge to follow, or -1 if all are proven lost."""
    urge = tree.status.exploration * math.sqrt(math.log(node.visits + 2))
    chosen, best = -1, -math.inf
    for index in contenders(node):
        edge = tree.edges[index]
        if not is_proof(edge.value):
            promise = merit(tree, edge) + urge / math.sqrt(edge.visits + 1)
            if promise > best:
                chosen, best = index, promise
    return chosen


@kernel
def _carry_up(tree: Tree, board: Record, leaf: int, depth: int) -> None:
    value = tree.nodes[leaf].value
    found = as_estimate(value)
    for level in range(depth - 1, -1, -1):
        node = tree.nodes[tree.status.trail_nodes[level]]
        edge = tree.edges[tree.status.trail_edges[level]]
        undo_edge(tree, board, edge)
        found = -found
        edge.visits += 1
        edge.value = a_turn_earlier(value)
        edge.mean += (found - edge.mean) / edge.visits
        node.visits += 1
        revalue(tree, node)
        value = node.value
