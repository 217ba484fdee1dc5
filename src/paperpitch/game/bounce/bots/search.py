"""Best-first minimax over whole turns, with a UCT term (after arXiv 2012.10700).

Each visit follows the most promising turns down to a position that has not been expanded, judges
its likeliest turns, and carries the news back up. Positions reached in several ways share a node.
A turn is explored the more, the less sure the net is of it.
"""

import math

import numpy as np

from paperpitch.game.bounce.bots.corrections import remember, stops_key
from paperpitch.game.bounce.bots.expansion import expand
from paperpitch.game.bounce.bots.judgement import (
    bring_best_untried_forward,
    contenders,
    judge_more,
)
from paperpitch.game.bounce.bots.tree import (
    NO_NODE,
    Tree,
    erase_edge,
    key_of,
    play_edge,
    slot_of,
    undo_edge,
)
from paperpitch.game.bounce.bots.values import LOST_AT_ONCE, a_turn_earlier, as_estimate, is_proof
from paperpitch.game.bounce.kernel.turns import MAX_TURNS
from paperpitch.jit import compiled
from paperpitch.jit.locks import acquire, release
from paperpitch.jit.machine import Record, inner, kernel, merged, wide

_WIDENING_FACTOR = 4
_LAZILY = np.False_
"""A plain False would be compiled as a case of its own."""
_CROWDING = 0.08
"""How much less promising a turn is for each other thread below it, while it has few visits."""


@kernel
def open_root(tree: Tree, board: Record, every_turn: bool | np.bool_) -> int:
    """The node of the board's position, expanded if it is new.

    The mover must have no goal in reach, and the tree must have room.
    """
    root, is_new = _claim(tree, board, 0.0)
    node = tree.nodes[root]
    if is_new:
        expand(tree, board, node, int(tree.status.first_width))
        release(node.lock)
    judge_more(tree, board, node, every_turn)
    return root


@compiled(_nrt=False, nogil=True)
def search(tree: Tree, board: Record, root: int, until: int, widest: int) -> bool:
    """Visit until the worker's `work` reaches `until`; false once more would be of no use.

    No expansion but a node's first asks for more than `widest` turns, which bounds the overrun.
    """
    while not is_proof(tree.nodes[root].value) and not tree.status.full:
        if tree.worker.work >= until:
            return True
        _visit(tree, board, root, min(widest, MAX_TURNS))
    return False


@inner
def merit(tree: Tree, edge: Record) -> float:
    """Minimax alone trusts one lucky estimate, and the mean alone is slow to see a refutation."""
    if is_proof(edge.value):
        return np.float64(edge.value)
    share = tree.status.minimax_share
    return share * edge.value + (1 - share) * edge.mean  # type: ignore[no-any-return]


@inner
def _claim(tree: Tree, board: Record, value: float) -> tuple[int, bool]:
    """The position's node, or `NO_NODE` in a full tree, and whether it is new and so locked."""
    status, key, stops = tree.status, key_of(tree, board), stops_key(board)
    acquire(status.lock)
    slot = slot_of(tree, key)
    is_new = tree.table[slot] == NO_NODE and status.nodes < len(tree.nodes)
    if is_new:
        node = tree.nodes[status.nodes]
        node.key, node.stops, node.value, node.lock[0] = key, stops, value, 1
        node.guess = node.scale = 0.0
        node.best_untried = LOST_AT_ONCE
        node.visits = node.first = node.count = node.judged = node.tried = node.width = 0
        tree.table[slot] = status.nodes
        status.nodes += 1
    found = wide(tree.table[slot])
    if found == NO_NODE:
        status.full = True
    release(status.lock)
    return found, is_new


@merged
def _visit(tree: Tree, board: Record, here: int, widest: int) -> None:
    worker = tree.worker
    worker.work += 1
    depth, going_on = 0, True
    while going_on:
        node, is_new = tree.nodes[here], False
        acquire(node.lock)
        chosen = _way_on(tree, board, node, widest, depth == 0)
        going_on = chosen >= 0
        if going_on:
            edge = tree.edges[chosen]
            play_edge(tree, board, edge)
            if edge.node == NO_NODE:
                edge.node, is_new = _claim(tree, board, -np.float64(edge.value))
                going_on = False
                if edge.node == NO_NODE:
                    undo_edge(tree, board, edge)
                    release(node.lock)
                    break
                node.tried += 1
                bring_best_untried_forward(tree, node)
            edge.pending += 1
            worker.trail_nodes[depth], worker.trail_edges[depth] = here, chosen - node.first
            depth += 1
            here = wide(edge.node)
        release(node.lock)
        if is_new:
            expand(tree, board, tree.nodes[here], int(tree.status.first_width))
            judge_more(tree, board, tree.nodes[here], _LAZILY)
            release(tree.nodes[here].lock)
    _carry_up(tree, board, here, depth)


@merged
def _way_on(tree: Tree, board: Record, node: Record, widest: int, is_root: bool) -> int:
    """The edge to follow, or -1 if the visit ends here, perhaps having found more turns."""
    if is_proof(node.value):
        return -1
    chosen, wider = _most_promising(tree, node), _WIDENING_FACTOR * node.width
    wants_more = chosen < 0 or node.visits >= tree.status.widening * node.width
    if wants_more and not node.complete and wider <= widest:
        expand(tree, board, node, wider)
        judge_more(tree, board, node, is_root)
        return -1
    return chosen


@inner
def _most_promising(tree: Tree, node: Record) -> int:
    """-1 if all that have been judged are proven lost."""
    status, urge = tree.status, math.sqrt(math.log(node.visits + 2))
    exploration = np.float32(status.exploration * urge)
    curiosity = np.float32(status.curiosity * urge)
    vigilance = np.float32(status.vigilance * math.sqrt(node.visits))
    chosen, best = -1, -math.inf
    for index in contenders(node):
        edge = tree.edges[index]
        if not is_proof(edge.value):
            rarity = np.float32(1) / np.sqrt(np.float32(edge.visits + edge.pending + 1))
            bonus = exploration + np.sqrt(edge.risk) * (curiosity + vigilance * rarity)
            bonus -= np.float32(_CROWDING) * np.float32(edge.pending)
            promise = merit(tree, edge) + bonus * rarity
            if promise > best:
                chosen, best = index, promise
    return chosen


@merged
def _carry_up(tree: Tree, board: Record, leaf: int, depth: int) -> None:
    found = as_estimate(tree.nodes[leaf].value)
    for level in range(depth - 1, -1, -1):
        node = tree.nodes[tree.worker.trail_nodes[level]]
        acquire(node.lock)
        edge = tree.edges[node.first + tree.worker.trail_edges[level]]
        found = -found
        edge.pending -= 1
        edge.visits += 1
        edge.value = a_turn_earlier(tree.nodes[edge.node].value)
        edge.mean += (found - edge.mean) / edge.visits
        board.mover ^= 1
        _note_error(tree, board, node, edge)
        erase_edge(tree.steps, board, edge)
        node.visits += 1
        judge_more(tree, board, node, _LAZILY)
        release(node.lock)


@inner
def _note_error(tree: Tree, board: Record, node: Record, edge: Record) -> None:
    """Each time that the edge's visits have doubled, and when it is proven.

    Only a net with a policy has given its own value of the edge's node.
    """
    if tree.status.has_policy and (edge.visits & (edge.visits - 1) == 0 or is_proof(edge.value)):
        error = as_estimate(merit(tree, edge)) + tree.nodes[edge.node].guess
        remember(tree.corrections, board, node, edge, error)
