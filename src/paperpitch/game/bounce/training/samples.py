"""Positions with the values that the search gave them, and the same as the net's inputs."""

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.bots.expansion import contenders
from paperpitch.game.bounce.bots.features import DOTS, ROW, add_waves, read_board
from paperpitch.game.bounce.bots.search import merit
from paperpitch.game.bounce.bots.tree import NO_NODE, Tree, play_edge, undo_edge
from paperpitch.game.bounce.bots.values import as_estimate
from paperpitch.game.bounce.kernel.machine import Record, kernel, wide

SAMPLE = np.dtype(
    [
        ("value", np.float32),  # for the mover, from -1 to 1
        ("visits", np.uint16),
        ("ball", np.uint8),
        ("mover", np.uint8),
        ("exits", np.uint8, DOTS),
    ]
)
Samples = NDArray[np.void]

_WELL_VISITED = 4

_MIRRORED_DOT = np.arange(DOTS).reshape(-1, ROW)[:, ::-1].flatten()
_MIRRORED_EXITS = np.array(
    [sum(1 << -way % 8 for way in range(8) if exits >> way & 1) for exits in range(256)], np.uint8
)


@kernel
def harvest(
    tree: Tree, board: Record, root: int, taken: NDArray[np.bool_], samples: Samples, count: int
) -> int:
    """Append the root, and every expanded child of a well-visited node under it.

    Taking only well-visited nodes would hide from the net the turns that tempted it and failed.
    """
    nodes, edges = tree.status.trail_nodes, tree.status.trail_edges
    nodes[0], edges[0] = root, tree.nodes[root].first
    count = _take(tree, board, root, taken, samples, count)
    depth = 0
    while depth >= 0:
        node = tree.nodes[nodes[depth]]
        if edges[depth] < node.first + node.tried and node.visits >= _WELL_VISITED:
            edge = tree.edges[edges[depth]]
            edges[depth] += 1
            if edge.node != NO_NODE and not taken[edge.node]:
                play_edge(tree, board, edge)
                count = _take(tree, board, wide(edge.node), taken, samples, count)
                depth += 1
                nodes[depth], edges[depth] = edge.node, tree.nodes[edge.node].first
        else:
            depth -= 1
            if depth >= 0:
                undo_edge(tree, board, tree.edges[edges[depth] - 1])
    return count


@kernel
def _take(
    tree: Tree, board: Record, index: int, taken: NDArray[np.bool_], samples: Samples, count: int
) -> int:
    taken[index] = True
    node, sample = tree.nodes[index], samples[count]
    value = -1.0
    for edge in contenders(node):
        value = max(value, merit(tree, tree.edges[edge]))
    sample.value, sample.visits = as_estimate(value), min(node.visits, 0xFFFF)
    sample.ball, sample.mover = board.ball, board.mover
    for dot in range(DOTS):
        sample.exits[dot] = board.exits[dot]
    return count + 1


@kernel
def encode(samples: Samples, mirror: NDArray[np.bool_], features: Record) -> None:
    """Fill one record of `features` for each sample. Those marked are first mirrored, in place."""
    for index in range(len(samples)):
        sample = samples[index]
        if mirror[index]:
            _mirror(sample)
        read_board(features[index], sample.exits, wide(sample.mover))
        add_waves(features[index], sample.exits, wide(sample.ball), wide(sample.mover))


@kernel
def _mirror(sample: Record) -> None:
    sample.ball = _MIRRORED_DOT[sample.ball]
    for dot in range(DOTS):
        other = _MIRRORED_DOT[dot]
        if dot <= other:
            here, there = sample.exits[dot], sample.exits[other]
            sample.exits[dot], sample.exits[other] = _MIRRORED_EXITS[there], _MIRRORED_EXITS[here]
