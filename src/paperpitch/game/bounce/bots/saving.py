"""A search tree in a form that can be pickled.

A tree cannot be pickled as it is. A lone NumPy record drops what is written to it once it is
unpickled, and most of a tree's room is unused.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.bots.tree import Tree, new_tree
from paperpitch.jit.machine import Record

_FILLED_IN_ORDER = ("nodes", "edges", "steps")


class SavedTree(NamedTuple):
    room: int
    status: dict[str, NDArray[Any]]
    dice: int
    arrays: dict[str, NDArray[Any]]
    """The part of each array that is in use."""
    slots: NDArray[np.intp]
    nodes_in_slots: NDArray[np.int32]


def saved(tree: Tree) -> SavedTree:
    status = {field: np.array(tree.status[field]) for field in tree.status.dtype.names}
    arrays = {name: getattr(tree, name)[: tree.status[name]] for name in _FILLED_IN_ORDER}
    arrays["corrections"] = tree.corrections
    slots, dice = np.flatnonzero(tree.table), int(tree.worker["walk"]["dice"])
    return SavedTree(len(tree.edges), status, dice, arrays, slots, tree.table[slots])


def restored(stored: SavedTree, net: Record) -> Tree:
    tree = new_tree(stored.room, net)
    for field, value in stored.status.items():
        tree.status[field] = value
    tree.worker["walk"]["dice"] = stored.dice
    for name, used in stored.arrays.items():
        getattr(tree, name)[: len(used)] = used
    tree.table[stored.slots] = stored.nodes_in_slots
    return tree
