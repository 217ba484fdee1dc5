"""What the features of every pitch share: the list of rows, and the four views."""

import numpy as np

from paperpitch.game.bounce.kernel.board import FRESH
from paperpitch.jit.machine import Record, inner, kernel

ROWS = 4191
SLOTS = 585
"""The policy scores a turn as the sum of a slot for each segment, and one for its last dot."""
MOST_ACTIVE = 640

GOAL_IN_REACH, NO_WAY_ON, UNDECIDED = 0, 1, 2

ROW_LIST = np.dtype([("count", np.int64), ("rows", np.uint16, MOST_ACTIVE)], align=True)

TURNED, MIRRORED = 1, 2
"""The bits of a view."""
VIEWS = range(4)
SEEN_DIRECTION = np.array(
    [
        [(-way if view & MIRRORED else way) % 8 ^ 4 * (view & TURNED) for way in range(8)]
        for view in VIEWS
    ]
)
EXIT_CLASS = np.array(
    [5 if exits == FRESH else min(max(exits.bit_count(), 1), 5) - 1 for exits in range(256)],
    np.uint8,
)
"""One exit, two, three, four, more, or a fresh dot."""


@kernel
def view_of(board: Record, mover: int, flip: bool) -> int:
    """`flip` mirrors a position whose ball is on the middle line, which training does by turns."""
    east = 2 * (board.ball % board.row) - (board.row - 1)
    mirrored = flip if east == 0 else (east > 0) != (mover == 1)
    return mover + MIRRORED * int(mirrored)


@inner
def add(listed: Record, row: int) -> None:
    listed.rows[listed.count] = row
    listed.count += 1
