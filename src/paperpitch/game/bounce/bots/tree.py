"""The search's memory: positions, the turns between them, and a table that finds them by key."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.bots.net import Weights, new_net
from paperpitch.game.bounce.kernel.board import MAX_DOTS, MAX_STEPS, toggle
from paperpitch.game.bounce.kernel.machine import Record, kernel, new_record, wide
from paperpitch.game.bounce.kernel.reach import REACH
from paperpitch.game.bounce.kernel.turns import WALK

NO_NODE = 0
"""Node 0 is never used."""

NODE = np.dtype(
    [
        ("key", np.int64),
        ("value", np.float32),
        ("visits", np.int32),
        ("first", np.int32),  # its turns are edges[first : first + count]
        ("count", np.int32),
        ("tried", np.int32),  # visited turns come first, then the best of the rest
        ("width", np.int32),  # how many turns were asked for
        ("complete", np.bool_),  # no turn is missing but those that lose at once
    ],
    align=True,
)
EDGE = np.dtype(
    [
        ("key", np.int64),  # of the position that it leads to
        ("value", np.float32),  # by minimax, for the seat that plays it
        ("mean", np.float32),  # of the values that its visits found
        ("visits", np.int32),
        ("node", np.int32),
        ("start", np.int32),  # its directions are steps[start : start + length]
        ("length", np.int32),
    ],
    align=True,
)
STATUS = np.dtype(
    [
        ("nodes", np.int64),
        ("edges", np.int64),
        ("steps", np.int64),
        ("work", np.int64),  # turns judged, and visits: what a node budget counts
        ("evaluations", np.int64),  # turns that took an estimate
        ("uses_net", np.bool_),
        ("seed", np.int64),
        ("noise", np.float64),  # this and the next five are as in `engine.Style`
        ("sight", np.int64),
        ("exploration", np.float64),
        ("minimax_share", np.float64),
        ("first_width", np.int64),
        ("widening", np.float64),
        ("trail_nodes", np.int32, MAX_DOTS),  # the way down of the current visit
        ("trail_edges", np.int32, MAX_DOTS),
    ],
    align=True,
)

_STEPS_AN_EDGE = 12
_EDGES_A_NODE = 4


class Tree(NamedTuple):
    status: Record
    nodes: Record
    edges: Record
    steps: NDArray[np.uint8]
    table: NDArray[np.int32]
    net: Record
    walk: Record
    reach: Record
    coverage: Record


def new_tree(edges: int, weights: Weights | None) -> Tree:
    """Room for `edges` turns, a power of two. That takes 55 bytes each, and 10 MB besides."""
    tree = Tree(
        status=new_record(STATUS),
        nodes=np.empty(edges // _EDGES_A_NODE, NODE),
        edges=np.empty(edges, EDGE),
        steps=np.empty(edges * _STEPS_AN_EDGE + 2 * MAX_STEPS, np.uint8),
        table=np.zeros(2 * edges // _EDGES_A_NODE, np.int32),
        net=new_net(weights),
        walk=new_record(WALK),
        reach=new_record(REACH),
        coverage=new_record(REACH),
    )
    tree.status["nodes"] = 1
    return tree


def forget(tree: Tree) -> None:
    tree.table.fill(NO_NODE)
    tree.status["nodes"], tree.status["edges"], tree.status["steps"] = 1, 0, 0


def share_used(tree: Tree) -> float:
    return float(max(tree.status[p] / len(getattr(tree, p)) for p in ("nodes", "edges", "steps")))


@kernel
def has_room(tree: Tree, edges: int) -> bool:
    """For one more node, and so many more edges, the first of any length."""
    status = tree.status
    return bool(
        status.nodes < len(tree.nodes)
        and status.edges + edges <= len(tree.edges)
        and status.steps + MAX_STEPS <= len(tree.steps)
    )


@kernel
def slot_of(tree: Tree, key: int) -> int:
    """Where the table has this position's node, or `NO_NODE` in its place."""
    mask = len(tree.table) - 1
    slot = key & mask
    while tree.table[slot] != NO_NODE and tree.nodes[tree.table[slot]].key != key:
        slot = (slot + 1) & mask
    return slot


@kernel
def play_edge(tree: Tree, board: Record, edge: Record) -> None:
    for index in range(edge.start, edge.start + edge.length):
        toggle(board, wide(tree.steps[index]))
    board.mover ^= 1


@kernel
def undo_edge(tree: Tree, board: Record, edge: Record) -> None:
    for index in range(edge.start + edge.length - 1, edge.start - 1, -1):
        toggle(board, tree.steps[index] ^ 4)
    board.mover ^= 1
