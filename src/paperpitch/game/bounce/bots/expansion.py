"""Giving a node its turns, in the order in which the policy likes them.

A node first gets the best of a sample of its turns, and more as it proves important.
"""

import math

import numpy as np

from paperpitch.game.bounce.bots.features.rows import view_of
from paperpitch.game.bounce.bots.net import prepare_policy, turn_score, value_of
from paperpitch.game.bounce.bots.tree import NO_NODE, Tree, swap_untried
from paperpitch.game.bounce.kernel.board import MAX_STEPS, toggle
from paperpitch.game.bounce.kernel.reach import reach_this_turn, shortest_way
from paperpitch.game.bounce.kernel.turns import (
    begin,
    finish_with,
    is_finished,
    next_turn,
    take_back,
)
from paperpitch.jit.locks import acquire, release
from paperpitch.jit.machine import Record, inner, merged, wide

NO_SPARE = -math.inf
_KEPT_AT_FIRST = 16
"""Most nodes never need more, and finding the rest again costs less than storing them."""
_SORTED = 64
"""A node that judges more turns than this soon judges them all."""
_INDEX_BITS, _GRADES, _WIDEST_PRIOR = 17, 256, 63.0
"""A rank packs a turn's rounded prior above its index, so that the best is found with no branch."""
_NO_RANK = np.int32(-(1 << 31))
_FOUND_A_NODE = 6
"""Finding so many turns takes as long as judging one."""


@inner
def expand(tree: Tree, board: Record, node: Record, width: int) -> None:
    """Add turns to those that the node has, from a walk of up to `width`."""
    worker = tree.worker
    _find_turns(tree, board, node, width)
    worker.work += worker.found // _FOUND_A_NODE
    kept, node.spare = worker.found, NO_SPARE
    if tree.status.has_policy:
        _give_priors(tree, board, node)
        if node.width == 0 and kept > _KEPT_AT_FIRST:
            kept = _KEPT_AT_FIRST
        _sort(worker, min(kept + 1, _SORTED))
        if kept < worker.found:
            node.spare = worker.turns[kept].value
    node.width = width
    acquire(tree.status.lock)
    _store(tree, node, kept)
    release(tree.status.lock)


@inner
def _find_turns(tree: Tree, board: Record, node: Record, width: int) -> None:
    """List the turns that the node has not judged. It gives up those that it had not."""
    worker, walk, here = tree.worker, tree.worker.walk, board.key
    worker.found = worker.found_steps = 0
    begin(walk, board, width)
    node.count = node.judged
    for index in range(node.first, node.first + node.count):
        if walk.room > 0:
            finish_with(walk, here ^ tree.edges[index].key)
    while walk.found + node.count < width and _has_room(worker) and next_turn(walk, board):
        _list_turn(worker, here ^ board.key)
    take_back(walk, board)
    node.complete = walk.complete
    if walk.complete:
        return
    # A sample can miss distant dots, so add the shortest turn to each.
    reach_this_turn(worker.reach, board)
    for end in range(worker.reach.end_count):
        walk.length = shortest_way(worker.reach, board, wide(worker.reach.ends[end]), walk.path)
        for index in range(walk.length):
            toggle(board, wide(walk.path[index]))
        if _has_room(worker) and not is_finished(walk, board.key):
            _list_turn(worker, here ^ board.key)
        take_back(walk, board)


@inner
def _has_room(worker: Record) -> bool:
    return bool(worker.found_steps + MAX_STEPS <= len(worker.steps))


@inner
def _list_turn(worker: Record, key: int) -> None:
    turn, walk = worker.turns[worker.found], worker.walk
    turn.key, turn.value, turn.start, turn.length = key, 0.0, worker.found_steps, walk.length
    for index in range(walk.length):
        worker.steps[worker.found_steps + index] = walk.path[index]
    worker.found += 1
    worker.found_steps += walk.length


@merged
def _give_priors(tree: Tree, board: Record, node: Record) -> None:
    worker, judge, view = tree.worker, tree.status.judge, view_of(board, board.mover, False)
    worker.work += 1
    node.guess = value_of(tree.net, worker.scratch, judge, board, view)
    prepare_policy(tree.net, worker.scratch)
    most = -math.inf
    for index in range(worker.found):
        turn = worker.turns[index]
        turn.value = turn_score(tree.net, worker.scratch, judge, board, view, worker.steps, turn)
        most = max(most, turn.value)
    if node.width == 0 and worker.found:
        odds = 0.0
        for index in range(worker.found):
            odds += _rough_exp(worker.turns[index].value - most)
        node.scale = most + math.log(odds)
    for index in range(worker.found):
        worker.turns[index].value -= node.scale


@inner
def _rough_exp(power: float) -> float:
    """For a power of at most 0, at a fraction of the cost."""
    return max(1 + power / 16, 0.0) ** 16


@inner
def _sort(worker: Record, count: int) -> None:
    """Bring the `count` likeliest turns to the front, in order."""
    ranks, found = worker.ranks, np.uint64(worker.found)
    for index in range(found):
        prior = min(max(worker.turns[index].value, -_WIDEST_PRIOR), _WIDEST_PRIOR)
        ranks[index] = int(prior * _GRADES) << _INDEX_BITS | wide(index)
    for place in range(min(count, worker.found)):
        first = _NO_RANK
        for index in range(found):
            first = max(first, ranks[index])
        best = first & (1 << _INDEX_BITS) - 1
        ranks[best] = ranks[place] - place + best
        ranks[place] = _NO_RANK
        swap_untried(worker.turns[place], worker.turns[best])


@inner
def _store(tree: Tree, node: Record, kept: int) -> None:
    """Move the node's edges to free room, with the new ones after them, as far as they fit."""
    status, worker, first = tree.status, tree.worker, tree.status.edges
    if first + node.count >= len(tree.edges):
        status.full, node.complete, node.spare = True, False, NO_SPARE
        return
    for index in range(node.count):
        tree.edges[first + index] = tree.edges[node.first + index]
    node.first = first
    for index in range(kept):
        turn = worker.turns[index]
        if first + node.count == len(tree.edges) or status.steps + turn.length > len(tree.steps):
            status.full, node.complete, node.spare = True, False, NO_SPARE
            break
        edge = tree.edges[first + node.count]
        edge.key, edge.value, edge.length = turn.key, turn.value, turn.length
        edge.start, edge.node, edge.visits, edge.pending = status.steps, NO_NODE, 0, 0
        for step in range(turn.length):
            tree.steps[edge.start + step] = worker.steps[turn.start + step]
        status.steps += turn.length
        node.count += 1
    status.edges = first + node.count
