"""Tunes Python's garbage collector for many long-lived tables.

Python collects once enough more objects have been made than freed. A move frees about as many as it
makes, so young objects pile up uncounted, and one collection stops every table for 100 ms.
"""

import gc
import sys

_OBJECTS_BEFORE_COLLECTING = 20_000
_TICKS_BETWEEN_LOOKS = 5
_TICKS_BETWEEN_WEIGHINGS = 100
_GROWTH = 1.5


class GcTuner:
    """Collects young objects often, and all objects only when the heap has grown."""

    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
        self._blocks = sys.getallocatedblocks()

    def tick(self, counter: int) -> None:
        """To be called ten times a second."""
        if counter % _TICKS_BETWEEN_LOOKS == 0:
            gc.collect(1)
        weighing = counter % _TICKS_BETWEEN_WEIGHINGS == 0
        if weighing and sys.getallocatedblocks() > _GROWTH * self._blocks:
            # A closed socket leaves cycles behind, which are old by then.
            gc.collect()
            self._blocks = sys.getallocatedblocks()
