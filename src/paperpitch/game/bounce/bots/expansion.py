"""Giving a node its turns.

A node first gets a sample of its turns, and more as it proves important. It is called lost only
once it has them all.
"""

from paperpitch.game.bounce.bots.judgement import judge_turn
from paperpitch.game.bounce.bots.net import prepare
from paperpitch.game.bounce.bots.tree import NO_NODE, Tree, has_room
from paperpitch.game.bounce.bots.values import SUREST, WON
from paperpitch.game.bounce.kernel.board import toggle
from paperpitch.game.bounce.kernel.machine import Record, kernel, wide
from paperpitch.game.bounce.kernel.reach import reach_this_turn, shortest_way
from paperpitch.game.bounce.kernel.turns import (
    begin,
    finish_with,
    is_finished,
    next_turn,
    take_back,
)

LOST_AT_ONCE = -(WON - 2)
"""A turn that leaves the opponent a goal. Such turns are not kept."""


@kernel
def expand(tree: Tree, board: Record, node: Record, width: int) -> None:
    """Add turns to those that the node has, from a walk of up to `width`."""
    status, walk = tree.status, tree.walk
    if status.uses_net:
        prepare(tree.net, board)
    begin(walk, board, width)
    first = status.edges
    for index in range(node.first, node.first + node.count):
        tree.edges[status.edges] = tree.edges[index]
        status.edges += 1
        if walk.room > 0:
            finish_with(walk, tree.edges[index].key)
    go_on = True
    while go_on and walk.found + node.count < width and next_turn(walk, board):
        go_on = _keep_turn(tree, board)
    take_back(walk, board)
    if go_on and not walk.complete and node.width == 0:
        _cover_every_end(tree, board)
    node.first, node.count = first, status.edges - first
    node.width, node.complete = width, walk.complete
    bring_best_untried_forward(tree, node)
    revalue(tree, node)


@kernel
def _keep_turn(tree: Tree, board: Record) -> bool:
    """Judge and keep the walk's turn, and tell whether to look for more."""
    status, walk = tree.status, tree.walk
    value = judge_turn(tree, board)
    if value == LOST_AT_ONCE:
        return True
    edge = tree.edges[status.edges]
    status.edges += 1
    edge.key, edge.value, edge.mean = board.key, value, min(value, 1.0)
    edge.visits, edge.node = 0, NO_NODE
    edge.start, edge.length = status.steps, walk.length
    for index in range(walk.length):
        tree.steps[edge.start + index] = walk.path[index]
    status.steps += walk.length
    return value <= 1 and has_room(tree, 1)


@kernel
def _cover_every_end(tree: Tree, board: Record) -> None:
    """A sample can miss distant dots, so add the shortest turn to each."""
    reach, walk = tree.coverage, tree.walk
    reach_this_turn(reach, board)
    for end in range(reach.end_count):
        walk.length = shortest_way(reach, board, wide(reach.ends[end]), walk.path)
        for index in range(walk.length):
            toggle(board, wide(walk.path[index]))
        go_on = is_finished(walk, board.key) or _keep_turn(tree, board)
        take_back(walk, board)
        if not go_on:
            break


@kernel
def bring_best_untried_forward(tree: Tree, node: Record) -> None:
    front = best = node.first + node.tried
    for index in range(front + 1, node.first + node.count):
        if tree.edges[index].value > tree.edges[best].value:
            best = index
    if best != front:
        one, other = tree.edges[front], tree.edges[best]
        one.key, other.key = other.key, one.key
        one.value, other.value = other.value, one.value
        one.mean, other.mean = other.mean, one.mean
        one.start, other.start = other.start, one.start
        one.length, other.length = other.length, one.length


@kernel
def contenders(node: Record) -> range:
    """The node's tried edges, and the best untried one."""
    return range(node.first, node.first + min(node.tried + 1, node.count))


@kernel
def revalue(tree: Tree, node: Record) -> None:
    value = LOST_AT_ONCE
    for index in contenders(node):
        value = max(value, tree.edges[index].value)
    node.value = value if node.complete else max(value, -SUREST)
