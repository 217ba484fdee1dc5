"""A Long Line game as one NumPy record, and a move as one integer."""

from typing import Any

import numpy as np

from paperpitch.game.longline.rules.pitch import LARGEST, ROW

Record = Any
"""An element of a structured array. Numba passes it by reference."""

DOTS = (LARGEST + 3) * ROW
MOST_STEMS = 8 * 7
MOST_MOVES = MOST_STEMS * 7
SPAN_BITS = 3
"""A move packs the direction of each span, the first lowest, and zeros after a goal. A kick is
packed as it flies, with its bounce."""

OUTSIDE, FIELD, BOUNDARY, POST, NET = range(5)
PLAYING, GOAL, OWN_GOAL, DEAD_BALL = range(4)
NOBODY = -1

GAME = np.dtype(
    [
        ("spans", np.int64),
        ("penalty", np.int64),
        ("post_bounce", np.bool_),
        ("goals", np.int64),
        ("same_sheet", np.bool_),
        ("centre", np.int64),
        ("gate", np.int64),
        ("directions", np.int64),  # a bit for each that a line may take
        ("ball", np.int64),
        ("mover", np.int64),
        ("kicking", np.bool_),
        ("series", np.int64),  # how many series of kicks this sheet has seen
        ("score", np.int64, (2,)),
        ("dead_balls", np.int64),
        ("ending", np.int64),
        ("winner", np.int64),
        # The legal lines, while one is due. A stem is a line less its last span.
        ("stems", np.int64),
        ("stem_spans", np.int16, (MOST_STEMS,)),
        ("stem_end", np.int64, (MOST_STEMS,)),
        ("stem_exits", np.uint8, (MOST_STEMS,)),  # a bit for each direction that finishes it
        # For each dot:
        ("terrain", np.uint8, (DOTS,)),
        ("used", np.uint8, (DOTS,)),
        ("barred", np.uint8, (DOTS,)),  # a bit for each direction to a used or boundary dot
        ("crossing", np.uint8, (DOTS,)),  # a bit for each direction across a drawn diagonal
        ("kicked_from", np.uint16, (DOTS,)),  # the last series with a kick that started here
    ],
    align=True,
)


def packed(spans: str) -> int:
    return sum(int(digit) << SPAN_BITS * span for span, digit in enumerate(spans))
