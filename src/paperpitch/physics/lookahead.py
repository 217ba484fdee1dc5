"""How long a step can be: the time before which two bodies surely do not meet.

A step ends when any slide does, so within it every acceleration is steady. Corners that turn and
a path that bends are given their worst case. So nothing can tunnel, and a clear run is one step.
"""

import math

from paperpitch.physics.constants import LANDING_GAP, LEAST_CLOSING, MOST_TURN, TOUCH_GAP
from paperpitch.physics.contacts import Gap
from paperpitch.physics.desk import Body, inner
from paperpitch.physics.trig import length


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
def time_to_close(a: Body, b: Body, gap: Gap, rim_speed: float) -> float:
    speed = (a.vx - b.vx) * gap.x + (a.vy - b.vy) * gap.y + rim_speed
    acceleration = (a.ax - b.ax) * gap.x + (a.ay - b.ay) * gap.y + a.swerve + b.swerve
    distance = gap.width - LANDING_GAP if gap.width >= TOUCH_GAP else LEAST_CLOSING
    return time_to_cover(distance, speed, acceleration)


@inner
def may_meet(a: Body, b: Body, seconds: float) -> bool:
    """A quick look at the circles around two bodies, which rules out most pairs."""
    x, y = b.x - a.x, b.y - a.y
    reach = a.reach + b.reach + TOUCH_GAP
    within = reach + (a.speed + b.speed) * seconds
    squared = x * x + y * y
    if squared > within * within:
        return False
    if squared <= reach * reach:
        return True
    if b.speed == 0:
        beside = (reach + a.swerve * seconds * seconds / 2) * a.speed
        if abs(x * a.vy - y * a.vx) > beside:
            return False
    apart = length(x, y)
    return time_to_close(a, b, Gap(apart - reach + LANDING_GAP, x / apart, y / apart), 0.0) < seconds


@inner
def may_reach_wall(body: Body, wall: Body, seconds: float) -> bool:
    ahead = (body.x - wall.x) * wall.sin + (body.y - wall.y) * wall.cos
    speed = max(0.0, -body.vx * wall.sin - body.vy * wall.cos) + body.swerve * seconds / 2
    return bool(ahead - body.reach - TOUCH_GAP <= speed * seconds)


@inner
def time_to_meet(a: Body, b: Body, gap: Gap) -> float:
    """The better of two bounds: by the shapes, and by the circles in which their corners turn."""
    rim_speed = a.rim_speed + b.rim_speed
    seconds = time_to_close(a, b, gap, rim_speed)
    if rim_speed > 0:
        ahead = (b.x - a.x) * gap.x + (b.y - a.y) * gap.y - a.reach - b.reach
        if ahead > TOUCH_GAP:
            return max(seconds, time_to_close(a, b, Gap(ahead, gap.x, gap.y), 0.0))
    return seconds
