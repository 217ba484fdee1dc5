"""Every number that shapes a flick.

Lengths are in pitch units, times in seconds and masses in balls. Angles are in degrees and spins in
radians a second, both clockwise; an angle of 0 is north.
"""

from typing import NamedTuple

VERSION = 1
"""Stored with each result. Raise it with any change that alters where a flick comes to rest."""

WIDTH = 60.0
LENGTH = 100.0
WEST_POST = 21.0
EAST_POST = 39.0
POST_RADIUS = 0.6
"""A pencil stood on end."""
BALL_RADIUS = 1.5
PIECE_RADIUS = 2.5
"""A cork's radius, and half a square's side."""
MOST_BODIES = 11
"""The ball and two teams of five."""
BALL = 0
"""The ball's number among the bodies. The pieces follow it."""


class Material(NamedTuple):
    mass: float
    braking: float
    """Units/s² lost to the desk while sliding. Dry friction does not depend on speed."""
    bounce: float
    """Two bodies part at the product of theirs, times the speed at which they met."""
    grip: float
    """The product of two bodies' is the coefficient of friction between them."""
    top_speed: float = 0.0
    """Units/s after a centred flick at power 100. Energy, and so distance, is linear in power."""

    @property
    def glide(self) -> float:
        """How far that flick runs on an empty desk."""
        return self.top_speed**2 / (2 * self.braking)


PAPER = Material(mass=3.0, braking=150.0, bounce=0.65, grip=0.6, top_speed=165.0)
"""Slides 91 units at most, and sends the ball about as far: a whole pitch is just out of range."""
CORK = Material(mass=5.0, braking=37.0, bounce=0.9, grip=0.04, top_speed=118.0)
"""Heavier, so slower off the finger, but waxed: it glides 188 units."""
CRUMPLED = Material(mass=1.0, braking=200.0, bounce=0.9, grip=0.7)
"""The ball. It is lively, but its creases catch on the desk."""
WOOD = Material(mass=float("inf"), braking=0.0, bounce=0.7, grip=0.25)
"""Walls and posts. A rebound costs enough that no kick-off goes in off a wall."""

BALL_SPIN_BRAKING = 45.0
"""Radians/s². The ball stands on a small patch, so its spin lasts about as long as its run."""
CURVE = 0.022
"""Radians that the ball's path turns for each radian that it spins. A body that slides and spins on
a desk drags hardest at its front, so it bends against its spin, as an upturned glass does.
Much more, and a kick-off could be bent round the defence."""
LUMP_DEFLECTION = 2.5
"""Degrees that a hit is turned away from a lump lying square to one side."""
SWING_SHARE = 0.6
"""Of a flick's energy, what a swing with full leverage keeps. The holding finger takes the rest."""
LEAST_LEVER = 0.05
"""A swing whose line passes nearer the pin than this has no leverage."""
RUN_OFF = 2.5
"""The ball stops within this distance once it is out, which keeps it in the net and in view."""

PLACES_PER_UNIT = 100
PLACES_PER_DEGREE = 10
"""The grid that bodies come to rest on, so that a position can be written down exactly."""
REST_GAP = 0.022
"""Bodies rest at least this far apart, which is more than rounding both to the grid can close."""
LANDING_GAP = 0.025
"""A step ends when two bodies could first be this near."""
TOUCH_GAP = 0.04
"""Bodies this near are in contact. A little above the landing gap, so a few steps get there."""
LEAST_CLOSING = 0.025
"""Any step may close a gap by this much, so that time passes while bodies are in contact."""
LEAST_APPROACH = 1.3
"""Units/s. Slower contacts get no impulse: friction stops even a cork within the least closing."""
MOST_TURN = 0.2
"""Radians that the ball's path may bend in a step; each step is one chord of the curve."""
MOST_PASSES = 100
"""Rounds of impulses in one instant. A ball squeezed on a wall rattles through a few dozen."""
MOST_STEPS = 20_000
"""A safety cap. Friction ends every flick long before it."""
FRAME_SECONDS = 1 / 30
"""With a frame at each hit too, straight lines between frames stray by under 0.03 units."""
