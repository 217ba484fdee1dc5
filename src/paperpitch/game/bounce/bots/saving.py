"""A search tree in a form that can be pickled.

A tree cannot be pickled as it is. A lone NumPy record drops what is written to it once it is
unpickled, and most of a tree's room, up to 480 MB, is unused.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.bots.tree import Tree, new_tree

_FILLED_IN_ORDER = ("nodes", "edges", "steps")
_SCRATCH = "finished"
"""The walk's 10 MB hash set, which each walk clears before using it."""


class SavedTree(NamedTuple):
    room: int
    records: dict[str, dict[str, NDArray[Any]]]
    """The fields of each record."""
    arrays: dict[str, NDArray[Any]]
    """The part of each array that is in use."""
    slots: NDArray[np.intp]
    nodes_in_slots: NDArray[np.int32]


def saved(tree: Tree) -> SavedTree:
    records = {
        name: {
            field: np.array(part[field]) for field in part.dtype.names or () if field != _SCRATCH
        }
        for name, part in tree._asdict().items()
        if isinstance(part, np.void)
    }
    arrays = {name: getattr(tree, name)[: tree.status[name]] for name in _FILLED_IN_ORDER}
    slots = np.flatnonzero(tree.table)
    return SavedTree(len(tree.edges), records, arrays, slots, tree.table[slots])


def restored(stored: SavedTree) -> Tree:
    tree = new_tree(stored.room, None)
    for name, fields in stored.records.items():
        for field, value in fields.items():
            getattr(tree, name)[field] = value
    for name, used in stored.arrays.items():
        getattr(tree, name)[: len(used)] = used
    tree.table[stored.slots] = stored.nodes_in_slots
    return tree
