"""What two bodies do to each other when they meet. No single impulse here can add energy."""

from paperpitch.game.paperball.physics.bodies import refresh
from paperpitch.game.paperball.physics.constants import LANDING_GAP, LEAST_APPROACH, LUMP_DEFLECTION
from paperpitch.game.paperball.physics.contacts import Gap, Point, meeting
from paperpitch.game.paperball.physics.desk import Body
from paperpitch.game.paperball.physics.trig import moment, sin_cos, turned
from paperpitch.jit.machine import inner


@inner
def collide(a: Body, b: Body, gap: Gap) -> float:
    """Rebound and grip, if the bodies are closing. Returns the speed at which they met, or 0."""
    one, other = meeting(a, b, gap)
    at_one = max(0.0, _closing(a, b, one, gap.x, gap.y))
    at_other = max(0.0, _closing(a, b, other, gap.x, gap.y))
    if max(at_one, at_other) < LEAST_APPROACH:
        return 0.0
    # One impulse between the ends, so that a square that lands flat comes away without spin.
    share = at_other / (at_one + at_other)
    point = (one[0] + share * (other[0] - one[0]), one[1] + share * (other[1] - one[1]))
    give = _give(a, b, point, gap.x, gap.y)
    if give == 0:
        return 0.0
    speed = _closing(a, b, point, gap.x, gap.y)
    rebound = (1 + a.bounce * b.bounce) / give
    # Grip comes first. Coming last it could undo the rebound, and leave the two stuck together.
    give_across = _give(a, b, point, gap.y, -gap.x)
    if give_across > 0:
        most = a.grip * b.grip * rebound * speed
        drag = max(-most, min(most, _closing(a, b, point, gap.y, -gap.x) / give_across))
        _exchange(a, b, point, drag * gap.y, -drag * gap.x)
    push = rebound * max(0.0, _closing(a, b, point, gap.x, gap.y))
    _exchange(a, b, point, push * gap.x, push * gap.y)
    refresh(a)
    refresh(b)
    return float(speed)


@inner
def _closing(a: Body, b: Body, point: Point, x: float, y: float) -> float:
    """How fast `a` gains on `b` at a point, along (x, y)."""
    sliding = (a.vx - b.vx) * x + (a.vy - b.vy) * y
    return float(sliding + a.spin * _arm(a, point, x, y) - b.spin * _arm(b, point, x, y))


@inner
def _arm(body: Body, point: Point, x: float, y: float) -> float:
    return moment(point[0] - body.x, point[1] - body.y, x, y)


@inner
def _give(a: Body, b: Body, point: Point, x: float, y: float) -> float:
    """The closing speed that a unit impulse takes away."""
    arm_a, arm_b = _arm(a, point, x, y), _arm(b, point, x, y)
    turning = a.inverse_inertia * arm_a * arm_a + b.inverse_inertia * arm_b * arm_b
    return float(a.inverse_mass + b.inverse_mass + turning)


@inner
def _exchange(a: Body, b: Body, point: Point, x: float, y: float) -> None:
    _push(a, point, -x, -y)
    _push(b, point, x, y)


@inner
def _push(body: Body, point: Point, x: float, y: float) -> None:
    body.vx += x * body.inverse_mass
    body.vy += y * body.inverse_mass
    body.spin += _arm(body, point, x, y) * body.inverse_inertia


@inner
def deflect_by_lump(ball: Body, x: float, y: float, speed: float) -> None:
    """Turn a ball that was hit along (x, y) away from its lump; a graze turns it less."""
    if ball.speed > 0:
        lump_x, lump_y = sin_cos(ball.angle)
        to_the_right = lump_x * y - lump_y * x
        sin, cos = sin_cos(-LUMP_DEFLECTION * to_the_right * min(1.0, 2 * speed / ball.speed))
        ball.vx, ball.vy = turned(ball.vx, ball.vy, sin, cos)
        refresh(ball)


@inner
def ease_apart(a: Body, b: Body, gap: Gap) -> None:
    """Open a gap that has closed too far. Only places change, so this adds no energy."""
    give = a.inverse_mass + b.inverse_mass
    if give > 0:
        shift = (LANDING_GAP - gap.width) / give
        a.x -= shift * a.inverse_mass * gap.x
        a.y -= shift * a.inverse_mass * gap.y
        b.x += shift * b.inverse_mass * gap.x
        b.y += shift * b.inverse_mass * gap.y
        a.disturbed = b.disturbed = True
