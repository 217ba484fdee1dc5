"""How far apart two shapes are, and where they meet."""

import math
from typing import NamedTuple

from paperpitch.game.paperball.physics.bodies import centre, extent
from paperpitch.game.paperball.physics.constants import TOUCH_GAP
from paperpitch.game.paperball.physics.desk import Body, Shape
from paperpitch.game.paperball.physics.trig import length, turned
from paperpitch.jit.machine import inner

Point = tuple[float, float]


class Gap(NamedTuple):
    """The widest empty strip found between two bodies. Its width is negative if they overlap."""

    width: float
    x: float
    y: float
    """The unit normal, from the first body towards the second."""


@inner
def gap_between(a: Body, b: Body) -> Gap:
    """Only `b` may be a wall."""
    if b.shape == Shape.WALL:
        x, y = centre(a)
        ahead = (x - b.x) * b.sin + (y - b.y) * b.cos
        return Gap(ahead - extent(a, b.sin, b.cos), -b.sin, -b.cos)
    if a.shape == Shape.SQUARE:
        if b.shape == Shape.DISC:
            return square_to_circle(a, b.x, b.y, b.radius)
        ours, theirs = _beyond_a_face(a, b), _beyond_a_face(b, a)
        return ours if ours.width >= theirs.width else _reversed(theirs)
    if b.shape == Shape.SQUARE:
        return _reversed(square_to_circle(b, a.x, a.y, a.radius))
    return disc_to_circle(a, b.x, b.y, b.radius)


@inner
def _reversed(gap: Gap) -> Gap:
    return Gap(gap.width, -gap.x, -gap.y)


@inner
def disc_to_circle(disc: Body, x: float, y: float, radius: float) -> Gap:
    apart = length(x - disc.x, y - disc.y)
    if apart == 0:
        return Gap(-disc.radius - radius, 0.0, 1.0)
    return Gap(apart - disc.radius - radius, (x - disc.x) / apart, (y - disc.y) / apart)


@inner
def square_to_circle(square: Body, x: float, y: float, radius: float) -> Gap:
    centre_x, centre_y = centre(square)
    across, along = turned(x - centre_x, y - centre_y, -square.sin, square.cos)
    past_side, past_end = abs(across) - square.radius, abs(along) - square.radius
    if past_side > 0 and past_end > 0:
        apart = length(past_side, past_end)
        x, y = past_side / apart, past_end / apart
    elif past_side > past_end:
        apart, x, y = past_side, 1.0, 0.0
    else:
        apart, x, y = past_end, 0.0, 1.0
    x, y = turned(math.copysign(x, across), math.copysign(y, along), square.sin, square.cos)
    return Gap(apart - radius, x, y)


@inner
def _face_towards(square: Body, x: float, y: float) -> Point:
    """The normal of the face that looks most nearly along (x, y)."""
    across, along = turned(x, y, -square.sin, square.cos)
    if abs(across) > abs(along):
        return turned(math.copysign(1.0, across), 0.0, square.sin, square.cos)
    return turned(0.0, math.copysign(1.0, along), square.sin, square.cos)


@inner
def _beyond_a_face(square: Body, other: Body) -> Gap:
    """Another square reaches equally far along both our axes, so the nearer face decides."""
    from_x, from_y = centre(square)
    to_x, to_y = centre(other)
    x, y = _face_towards(square, to_x - from_x, to_y - from_y)
    ahead = (to_x - from_x) * x + (to_y - from_y) * y
    return Gap(ahead - square.radius - extent(other, x, y), x, y)


@inner
def meeting(a: Body, b: Body, gap: Gap) -> tuple[Point, Point]:
    """The two ends of the line along which bodies touch: one point twice, unless they lie flat."""
    if a.shape == Shape.DISC:
        point = (a.x + gap.x * a.radius, a.y + gap.y * a.radius)
        return point, point
    if b.shape == Shape.DISC:
        point = (b.x - gap.x * b.radius, b.y - gap.y * b.radius)
        return point, point
    if b.shape == Shape.WALL:
        return _leading_edge(a, gap.x, gap.y, a, math.inf)
    if extent(a, gap.x, gap.y) <= extent(b, gap.x, gap.y):
        return _leading_edge(b, -gap.x, -gap.y, a, a.radius)
    return _leading_edge(a, gap.x, gap.y, b, b.radius)


@inner
def _leading_edge(square: Body, x: float, y: float, met: Body, half: float) -> tuple[Point, Point]:
    """The part of a square that is foremost along (x, y), within `half` of `met` to either side."""
    centre_x, centre_y = centre(square)
    met_x, met_y = centre(met)
    face_x, face_y = _face_towards(square, x, y)
    middle_x, middle_y = centre_x + face_x * square.radius, centre_y + face_y * square.radius
    aside = (middle_x - met_x) * y - (middle_y - met_y) * x
    facing = face_x * x + face_y * y
    low = min(square.radius, max(-square.radius, (-half - aside) / facing))
    high = max(-square.radius, min(square.radius, (half - aside) / facing))
    lead = (high - low) * (face_y * x - face_x * y)
    if lead > TOUCH_GAP:
        low = high
    elif lead < -TOUCH_GAP:
        high = low
    return (
        (middle_x + face_y * low, middle_y - face_x * low),
        (middle_x + face_y * high, middle_y - face_x * high),
    )
