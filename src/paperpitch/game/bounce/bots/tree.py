"""The search's memory: positions, the turns between them, and a table that finds them by key.

Threads share one tree. A node's lock guards the node and its edges, and the status's lock guards
the table and the free room. No thread waits for a node while it holds another lock.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.bots.corrections import CORRECTION, CORRECTIONS
from paperpitch.game.bounce.bots.features.dot_sets import live_key
from paperpitch.game.bounce.bots.features.reading import STANDARD
from paperpitch.game.bounce.bots.net import SCRATCH
from paperpitch.game.bounce.kernel.board import MAX_DOTS, MAX_STEPS, toggle
from paperpitch.game.bounce.kernel.reach import REACH
from paperpitch.game.bounce.kernel.turns import MAX_TURNS, WALK
from paperpitch.jit.locks import LOCK
from paperpitch.jit.machine import Record, inner, kernel, new_record, wide

NO_NODE = 0
"""Node 0 is never used."""

NODE = np.dtype(
    [
        ("key", np.int64),
        ("stops", np.int64),  # as in `corrections`
        ("value", np.float32),
        ("guess", np.float32),  # the net's own value of it
        ("scale", np.float32),  # the log of the sum of the policy's odds
        ("spare", np.float32),  # the best prior among turns that were found but not kept
        ("best_untried", np.float32),  # the best value among judged turns with no visit
        ("visits", np.int32),
        ("first", np.int32),  # its turns are edges[first : first + count]
        ("count", np.int32),
        ("judged", np.int32),  # judged turns come first, and the rest in order of their priors
        ("tried", np.int32),  # of those, visited turns come first, then the next to try
        ("width", np.int32),  # how many turns were asked for
        ("lock", *LOCK),
        ("complete", np.bool_),  # the last walk found every turn
    ],
    align=True,
)
EDGE = np.dtype(
    [
        ("key", np.int64),  # of its segments
        ("value", np.float32),  # by minimax, for its player; until it is judged, its log prior
        ("mean", np.float32),  # of the values that its visits found
        ("visits", np.int32),
        ("node", np.int32),
        ("start", np.int32),  # its directions are steps[start : start + length]
        ("risk", np.float32),  # the error that the net expected of its first value
        ("length", np.int32),
        ("pending", np.int32),  # threads that are now below it
    ],
    align=True,
)
"""It must need no padding. Each call that passes a worker to compiled code makes NumPy describe the
worker's layout, and it spells out every byte of padding in an array."""
SETTINGS = (
    "noise",
    "sight",
    "exploration",
    "curiosity",
    "vigilance",
    "optimism",
    "minimax_share",
    "first_width",
    "widening",
    "thrift",
    "diligence",
    "doubt",
)
"""As in `engine.Style`."""
STATUS = np.dtype(
    [
        *((name, np.float64) for name in SETTINGS),
        ("judge", np.int64),
        ("has_policy", np.bool_),
        ("seed", np.int64),
        ("full", np.bool_),
        ("apart", np.int64, 8),  # keeps what threads write off the settings' cache lines
        ("nodes", np.int64),
        ("edges", np.int64),
        ("steps", np.int64),
        ("lock", *LOCK),
    ],
    align=True,
)
WORKER = np.dtype(
    [
        ("scratch", SCRATCH),
        ("work", np.int64),  # what a node budget counts
        ("evaluations", np.int64),  # turns that took an estimate
        ("trail_nodes", np.int32, MAX_DOTS),  # the way down of the current visit
        ("trail_edges", np.int32, MAX_DOTS),  # counted from the node's first, which can move
        ("reach", REACH),
        ("found", np.int64),  # turns that a node is being offered
        ("found_steps", np.int64),
        ("turns", EDGE, MAX_TURNS + MAX_DOTS),
        ("ranks", np.int32, MAX_TURNS + MAX_DOTS),
        ("steps", np.uint8, 32 * MAX_TURNS),
        ("walk", WALK),
    ],
    align=True,
)

_STEPS_AN_EDGE = 12
_EDGES_A_NODE = 8


class Tree(NamedTuple):
    status: Record
    nodes: Record
    edges: Record
    steps: NDArray[np.uint8]
    table: NDArray[np.int32]
    corrections: Record
    net: Record
    worker: Record
    """Each thread has its own."""


def new_tree(edges: int, net: Record) -> Tree:
    """Room for `edges` turns, a power of two. That takes 61 bytes each, and 13 MB a thread."""
    tree = Tree(
        status=new_record(STATUS),
        nodes=np.empty(edges // _EDGES_A_NODE, NODE),
        edges=np.empty(edges, EDGE),
        steps=np.empty(edges * _STEPS_AN_EDGE + 2 * MAX_STEPS, np.uint8),
        table=np.zeros(2 * edges // _EDGES_A_NODE, np.int32),
        corrections=np.zeros(CORRECTIONS, CORRECTION),
        net=net,
        worker=new_record(WORKER),
    )
    tree.status["nodes"] = 1
    return tree


def forget(tree: Tree) -> None:
    tree.table.fill(NO_NODE)
    tree.corrections["key"] = 0
    tree.status["nodes"], tree.status["edges"], tree.status["steps"] = 1, 0, 0
    tree.status["full"] = False


def share_used(tree: Tree) -> float:
    shares = (tree.status[part] / len(getattr(tree, part)) for part in ("nodes", "edges", "steps"))
    return 1.0 if tree.status["full"] else float(max(shares))


@inner
def key_of(tree: Tree, board: Record) -> int:
    return live_key(board) if tree.status.judge == STANDARD else wide(board.key)


@inner
def slot_of(tree: Tree, key: int) -> int:
    """Where the table has this position's node, or `NO_NODE` in its place."""
    mask = len(tree.table) - 1
    slot = key & mask
    while tree.table[slot] != NO_NODE and tree.nodes[tree.table[slot]].key != key:
        slot = (slot + 1) & mask
    return slot


@kernel
def known_node(tree: Tree, board: Record) -> int:
    return wide(tree.table[slot_of(tree, key_of(tree, board))])


@inner
def draw_edge(steps: Record, board: Record, edge: Record) -> None:
    """`board.mover` is left as it is."""
    for index in range(edge.start, edge.start + edge.length):
        toggle(board, wide(steps[index]))


@inner
def erase_edge(steps: Record, board: Record, edge: Record) -> None:
    for index in range(edge.start + edge.length - 1, edge.start - 1, -1):
        toggle(board, steps[index] ^ 4)


@inner
def play_edge(tree: Tree, board: Record, edge: Record) -> None:
    draw_edge(tree.steps, board, edge)
    board.mover ^= 1


@inner
def undo_edge(tree: Tree, board: Record, edge: Record) -> None:
    erase_edge(tree.steps, board, edge)
    board.mover ^= 1


@inner
def swap_untried(one: Record, other: Record) -> None:
    one.key, other.key = other.key, one.key
    one.value, other.value = other.value, one.value
    one.risk, other.risk = other.risk, one.risk
    one.mean, other.mean = other.mean, one.mean
    one.start, other.start = other.start, one.start
    one.length, other.length = other.length, one.length
