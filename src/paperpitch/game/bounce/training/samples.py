"""Positions with what the search made of them, and the same as a net's inputs."""

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.bots.expansion import NO_SPARE
from paperpitch.game.bounce.bots.features.reading import end_slot, list_rows, segment_slot
from paperpitch.game.bounce.bots.features.rows import SLOTS, view_of
from paperpitch.game.bounce.bots.search import merit
from paperpitch.game.bounce.bots.tree import NO_NODE, Tree, play_edge, undo_edge
from paperpitch.game.bounce.bots.values import as_estimate
from paperpitch.game.bounce.kernel.board import lay_out
from paperpitch.jit.machine import Record, inner, kernel, scramble, wide

TURNS = 12
"""A sample that teaches the policy has its best turn, and others drawn at random, up to so many."""
LONGEST = 20
"""Steps. A turn is packed in three bits a step, the first lowest, under a closing 1."""


def sample_layout(dots: int) -> np.dtype[np.void]:
    return np.dtype(
        [
            ("turns", np.int64, TURNS),  # 0 where there is none
            ("turn_values", np.float32, TURNS),
            ("value", np.float32),  # for the mover, from -1 to 1
            ("outlook", np.float32),  # the same from much further ahead; NaN if it was not played
            ("visits", np.uint16),
            ("ball", np.uint16),
            ("dots", np.uint16),
            ("row", np.uint8),
            ("mover", np.uint8),
            ("exits", np.uint8, dots),
        ]
    )


@inner
def harvest(
    tree: Tree, board: Record, root: int, taken: NDArray[np.bool_], samples: Record, count: int
) -> int:
    """Append the root, and every node under it that has not been taken.

    Taking only the turns that were played would hide from the net those that tempted it and failed.
    """
    nodes, edges = tree.worker.trail_nodes, tree.worker.trail_edges
    nodes[0], edges[0] = root, 0
    _take(tree, board, root, taken, samples[count])
    count += 1
    depth = 0
    while depth >= 0:
        node = tree.nodes[nodes[depth]]
        if edges[depth] < node.tried:
            edge = tree.edges[node.first + edges[depth]]
            edges[depth] += 1
            if edge.node != NO_NODE and not taken[edge.node]:
                play_edge(tree, board, edge)
                _take(tree, board, wide(edge.node), taken, samples[count])
                count += 1
                depth += 1
                nodes[depth], edges[depth] = edge.node, 0
        else:
            depth -= 1
            if depth >= 0:
                undo_edge(
                    tree, board, tree.edges[tree.nodes[nodes[depth]].first + edges[depth] - 1]
                )
    return count


@inner
def _take(tree: Tree, board: Record, index: int, taken: NDArray[np.bool_], sample: Record) -> None:
    taken[index] = True
    node, value, best = tree.nodes[index], -1.0, -1
    for edge in range(node.first, node.first + node.judged):
        if merit(tree, tree.edges[edge]) > value:
            value, best = merit(tree, tree.edges[edge]), edge
    sample.value, sample.visits = as_estimate(value), min(node.visits, 0xFFFF)
    sample.outlook = np.nan
    sample.ball, sample.mover, sample.row, sample.dots = (
        board.ball,
        board.mover,
        board.row,
        board.dots,
    )
    for dot in range(len(sample.exits)):
        sample.exits[dot] = board.exits[dot]
    for place in range(TURNS):
        sample.turns[place], sample.turn_values[place] = 0, 0.0
    judged_all = node.judged == node.count and node.spare == NO_SPARE
    if best >= 0 and judged_all and node.count > 1 and tree.edges[best].length <= LONGEST:
        _take_turns(tree, node, best, sample)


@inner
def _take_turns(tree: Tree, node: Record, best: int, sample: Record) -> None:
    """The others are drawn by reservoir sampling."""
    offered = 0
    for index in range(node.first, node.first + node.count):
        edge, place = tree.edges[index], 0
        if edge.length > LONGEST:
            continue
        if index != best:
            offered += 1
            place = offered if offered < TURNS else 1 + scramble(node.key + index) % offered
        if place < TURNS:
            packed = 1
            for step in range(edge.start + edge.length - 1, edge.start - 1, -1):
                packed = packed << 3 | tree.steps[step]
            sample.turns[place], sample.turn_values[place] = packed, as_estimate(merit(tree, edge))


@kernel
def encode(
    samples: Record, judge: int, board: Record, reader: Record, lists: Record, slots: Record
) -> int:
    """Fill in a list of rows for each sample, and return how many columns of `slots` were filled.

    A column has a turn's number and one of its slots, both counted across the samples with turns.
    """
    columns = teaching = 0
    for index in range(len(samples)):
        sample = samples[index]
        lay_out(board, wide(sample.row), wide(sample.dots))
        board.ball = sample.ball
        for dot in range(sample.dots):
            board.exits[dot] = sample.exits[dot]
        view = view_of(board, wide(sample.mover), index % 2 == 1)
        list_rows(reader, judge, board, view, lists[index])
        for place in range(TURNS):
            packed, dot = sample.turns[place], board.ball
            while packed:
                if packed == 1:
                    slot = end_slot(judge, board, view, dot)
                else:
                    slot = segment_slot(judge, board, view, dot, packed & 7)
                    dot += board.offsets[packed & 7]
                slots[0, columns] = teaching * TURNS + place
                slots[1, columns] = teaching * SLOTS + slot
                columns += 1
                packed >>= 3
        teaching += sample.turns[0] != 0
    return columns
