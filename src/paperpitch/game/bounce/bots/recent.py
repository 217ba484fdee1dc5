"""The first layer's sums for a few recent positions that have the same ball and mover.

Most of a net's time goes on fetching rows. Starting from the nearest of these positions takes two
fifths fewer than starting from the last.
"""

import numpy as np

from paperpitch.game.bounce.bots.features.standard import PLANES
from paperpitch.jit.machine import Record, count_bits, inner
from paperpitch.jit.vectors import LANES

_KEPT = 4
_SKETCH = 8
"""Planes are folded into so many words, in which near positions differ about as much."""
_ALIKE = 30
"""A position replaces one that differs in at most so many rows, and otherwise the stalest."""


def recent_layout(units: int) -> np.dtype[np.void]:
    position = np.dtype([("sums", np.int16, units), ("planes", *PLANES)])
    return np.dtype(
        [
            ("sketch", np.uint64, _SKETCH),
            ("sketches", np.uint64, (_KEPT, _SKETCH)),
            ("idle", np.int64, _KEPT),  # how many positions have come since each was of use
            ("positions", position, _KEPT),
        ]
    )


@inner
def nearest_and_place(recent: Record, planes: Record) -> tuple[Record, Record]:
    """The position to start from, and the one that the caller must overwrite with the new."""
    for word in range(_SKETCH):
        folded = np.uint64(0)
        for part in range(LANES // _SKETCH):
            turned = folded << np.uint64(7) | folded >> np.uint64(57)
            folded = turned ^ planes[_SKETCH * part + word]
        recent.sketch[word] = folded
    closest, stalest = 1 << 30, 0
    for index in range(_KEPT):
        distance = 0
        for word in range(_SKETCH):
            distance += count_bits(recent.sketch[word] ^ recent.sketches[index, word])
        closest = min(closest, _KEPT * distance + index)
        recent.idle[index] += 1
        stalest = max(stalest, _KEPT * recent.idle[index] + index)
    nearest = closest & (_KEPT - 1)
    place = nearest if closest < _KEPT * _ALIKE else stalest & (_KEPT - 1)
    recent.idle[nearest] = recent.idle[place] = 0
    for word in range(_SKETCH):
        recent.sketches[place, word] = recent.sketch[word]
    return recent.positions[nearest], recent.positions[place]
