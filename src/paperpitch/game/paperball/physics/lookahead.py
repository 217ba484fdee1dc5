"""How long a step can be: the time before which two bodies surely do not meet.

A step ends when any slide does, so within it every acceleration is steady. Corners that turn and
a path that bends are given their worst case. So nothing can tunnel, and a clear run is one step.
"""

import math

from paperpitch.game.paperball.physics.bodies import centre, extent
from paperpitch.game.paperball.physics.constants import (
    LANDING_GAP,
    LEAST_CLOSING,
    LENGTH,
    MOST_TURN,
    POST_RADIUS,
    TOUCH_GAP,
    WIDTH,
)
from paperpitch.game.paperball.physics.contacts import Gap
from paperpitch.game.paperball.physics.desk import Body, Shape
from paperpitch.game.paperball.physics.trig import length, moment, turned
from paperpitch.jit.machine import inner

# The most seconds, and units of travel, in a step that is sized by following a turning face.
_FACE_SECONDS, _FACE_TRAVEL = 0.06, 3.0
_APART = 1.0
"""Units between two bodies' circles at which those alone give a long enough step."""
_SURELY = 1 - 1e-9
"""A test without roots leaves this margin, so that it never disagrees with the exact time."""


@inner
def steady_time(body: Body) -> float:
    """How long a moving body's present motion holds."""
    if body.speed == 0:
        return float(abs(body.spin) / body.spin_braking)
    if body.swerve > 0:
        return float(min(body.speed / body.braking, MOST_TURN * body.speed / body.swerve))
    return float(body.speed / body.braking)


@inner
def time_to_cover(distance: float, speed: float, acceleration: float) -> float:
    squared = speed * speed + 2 * acceleration * distance
    if squared < 0 or (speed <= 0 and acceleration <= 0):
        return math.inf
    if speed < 0:
        return (math.sqrt(squared) - speed) / acceleration
    return 2 * distance / (speed + math.sqrt(squared))


@inner
def _sooner(seconds: float, distance: float, speed: float, acceleration: float) -> float:
    """The lesser of `seconds` and `time_to_cover`, whose root and division are seldom needed."""
    if (speed + max(acceleration, 0.0) * seconds / 2) * seconds < distance * _SURELY:
        return seconds
    return min(seconds, time_to_cover(distance, speed, acceleration))


@inner
def _room(width: float) -> float:
    """How much of a gap a step may close."""
    return width - LANDING_GAP if width >= TOUCH_GAP else LEAST_CLOSING


@inner
def time_to_close(a: Body, b: Body, gap: Gap, rim_speed: float, enough: float) -> float:
    """No more than `enough`."""
    speed = (a.vx - b.vx) * gap.x + (a.vy - b.vy) * gap.y + rim_speed
    acceleration = (a.ax - b.ax) * gap.x + (a.ay - b.ay) * gap.y + a.swerve + b.swerve
    return _sooner(enough, _room(gap.width), speed, acceleration)


@inner
def in_range(a: Body, b: Body, seconds: float) -> bool:
    """The cheapest test, which rules out most pairs: could they meet if they ran head on?"""
    x, y = b.x - a.x, b.y - a.y
    within = a.reach + b.reach + TOUCH_GAP + (a.speed + b.speed) * seconds
    return bool(x * x + y * y <= within * within)


@inner
def on_course(a: Body, b: Body, seconds: float) -> bool:
    """Whether the circles around two bodies could meet, as they are really heading."""
    x, y = b.x - a.x, b.y - a.y
    reach = a.reach + b.reach + TOUCH_GAP
    squared = x * x + y * y
    if squared <= reach * reach:
        return True
    if b.speed == 0:
        stray = a.swerve * seconds * seconds / 2
        behind = stray == 0 and x * a.vx + y * a.vy < 0
        if behind or abs(x * a.vy - y * a.vx) > (reach + stray) * a.speed:
            return False
    apart = math.sqrt(squared)
    gap = Gap(apart - reach + LANDING_GAP, x / apart, y / apart)
    return time_to_close(a, b, gap, 0.0, seconds) < seconds


@inner
def may_reach_outline(body: Body, seconds: float) -> bool:
    """Whether a body could come near any wall or post."""
    inside = min(body.x, WIDTH - body.x, body.y - POST_RADIUS, LENGTH - POST_RADIUS - body.y)
    return bool(inside - body.reach - TOUCH_GAP <= body.speed * seconds)


@inner
def may_reach_wall(body: Body, wall: Body, seconds: float) -> bool:
    ahead = (body.x - wall.x) * wall.sin + (body.y - wall.y) * wall.cos
    speed = max(0.0, -body.vx * wall.sin - body.vy * wall.cos) + body.swerve * seconds / 2
    return bool(ahead - body.reach - TOUCH_GAP <= speed * seconds)


@inner
def time_to_meet(a: Body, b: Body, gap: Gap, enough: float) -> float:
    """Each bound is safe, so take the longest, and skip the dearer once there is `enough`."""
    rim_speed = a.rim_speed + b.rim_speed
    seconds = time_to_close(a, b, gap, rim_speed, enough)
    if rim_speed == 0 or seconds >= enough:
        return seconds
    between_circles = (b.x - a.x) * gap.x + (b.y - a.y) * gap.y - a.reach - b.reach
    if between_circles > _APART:
        return max(seconds, time_to_close(a, b, Gap(between_circles, gap.x, gap.y), 0.0, enough))
    if _shows_the_face(a, b, gap):
        return max(seconds, _time_to_reach_face(a, b, gap, enough))
    return max(seconds, _time_to_reach_face(b, a, Gap(gap.width, -gap.x, -gap.y), enough))


@inner
def _shows_the_face(a: Body, b: Body, gap: Gap) -> bool:
    if a.shape == Shape.SQUARE and b.shape == Shape.SQUARE:
        return extent(a, gap.x, gap.y) <= extent(b, gap.x, gap.y)
    return bool(b.shape == Shape.DISC)


@inner
def _time_to_reach_face(owner: Body, other: Body, gap: Gap, enough: float) -> float:
    """Follow a line that turns with its owner, and the other's corners or centre as they near it.

    This uses true closing speeds, so bodies that turn while in contact still take long steps.
    """
    vx, vy = other.vx - owner.vx, other.vy - owner.vy
    # A bound on how fast a closing speed can grow, which holds for as long as `seconds`.
    growth = owner.braking + other.braking + other.swerve
    speed = length(vx, vy) + other.rim_speed + growth * _FACE_SECONDS
    seconds = min(_FACE_SECONDS, _FACE_TRAVEL / speed)
    arm = length(other.x - owner.x, other.y - owner.y) + speed * seconds
    if other.shape == Shape.SQUARE:
        arm += other.reach
    if owner.spin != 0:
        growth += (owner.spin * owner.spin + owner.spin_braking) * arm + 2 * abs(owner.spin) * speed
    if other.rim_speed > 0:
        growth += (other.spin * other.spin + other.spin_braking) * other.reach
    seconds = min(seconds, enough)
    x, y = centre(other)
    to_x, to_y, radius = 0.0, 0.0, other.radius
    if other.shape == Shape.SQUARE:
        (to_x, to_y), radius = turned(other.radius, other.radius, other.sin, other.cos), 0.0
    foremost = extent(other, gap.x, gap.y) - radius
    for _ in range(4 if other.shape == Shape.SQUARE else 1):
        width = gap.width + foremost + to_x * gap.x + to_y * gap.y
        closing = (
            owner.spin * moment(x + to_x - owner.x, y + to_y - owner.y, gap.x, gap.y)
            - other.spin * moment(x + to_x - other.x, y + to_y - other.y, gap.x, gap.y)
            - (vx * gap.x + vy * gap.y)
        )
        seconds = _sooner(seconds, _room(width), closing, growth)
        to_x, to_y = to_y, -to_x
    return float(seconds)
