"""The records that a simulation works in."""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.paperball.physics.constants import MOST_BODIES


class Shape(IntEnum):
    DISC = 0
    SQUARE = 1
    WALL = 2
    """A half plane through (x, y) that faces the way its angle points."""


FIRST_POST = MOST_BODIES
FIRST_WALL = FIRST_POST + 4
WEST, EAST, SOUTH, NORTH = range(FIRST_WALL, FIRST_WALL + 4)
SPARE = NORTH + 1
"""Room for a copy of a body."""
MOST_HITS = 256


def _floats(names: str) -> list[tuple[str, type]]:
    return [(name, np.float64) for name in names.split()]


POSE = np.dtype(_floats("x y angle"))

BODY = np.dtype(
    [
        # The point that it turns about: its centre or, during a swing, the pin.
        *_floats("x y angle sin cos vx vy spin"),
        # Where its centre lies from that point, in its own frame, and its farthest corner.
        *_floats("offset_x offset_y radius reach"),
        *_floats("inverse_mass inverse_inertia braking spin_braking bounce grip curve"),
        # These follow from its motion; see `bodies.refresh`.
        *_floats("speed ax ay rim_speed swerve"),
        ("shape", np.int8),
        ("moving", np.bool_),
        ("pinned", np.bool_),
        ("disturbed", np.bool_),
        ("in_play", np.bool_),
    ],
    align=True,
)

HIT = np.dtype([*_floats("time speed"), ("first", np.int64), ("second", np.int64)])

DESK = np.dtype(
    [
        ("bodies", BODY, (SPARE + 1,)),
        ("count", np.int64),  # the ball and the pieces
        ("top_speed", np.float64),
        ("open_ends", np.bool_),  # the ball can leave beside the goals
        ("open_sides", np.bool_),
        ("time", np.float64),
        ("steps", np.int64),
        ("nearest_first", np.int64),  # the pair of bodies that last limited a step
        ("nearest_second", np.int64),
        ("hits", HIT, (MOST_HITS,)),  # in order; any more are not listed
        ("hit_count", np.int64),
        ("touching", np.int64),  # a bit for each piece in the ball's latest touch
        ("crossed", np.bool_),
        *_floats("crossing_time crossing_x crossing_y"),
        ("frame_count", np.int64),
    ],
    align=True,
)

FRAME = np.dtype([("time", np.float64), ("poses", POSE, (MOST_BODIES,))])

# Compiled code reads a record's fields as attributes, which NumPy's types cannot express.
Body: TypeAlias = Any
Desk: TypeAlias = Any
Records: TypeAlias = NDArray[Any]

NO_FRAMES = np.zeros(0, FRAME)


def new_desk() -> Desk:
    return np.zeros(1, DESK)[0]
