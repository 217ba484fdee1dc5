"""Setting bodies out, setting one going, and how each moves while it meets nothing."""

import math

from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.physics.desk import (
    EAST,
    FIRST_POST,
    NORTH,
    SOUTH,
    WEST,
    Body,
    Desk,
    Records,
    Shape,
)
from paperpitch.game.paperball.physics.trig import DEGREES, length, moment, sin_cos, turned
from paperpitch.jit.machine import inner

# For a unit radius: the mean squared distance of a body's mass from its centre, and the mean
# distance, which is the arm of the desk's friction.
_BALL_GYRATION = 2 / 5
_DISC_GYRATION, _DISC_ARM = 1 / 2, 2 / 3
_SQUARE_GYRATION, _SQUARE_ARM = 2 / 3, 0.7652


@inner
def set_out(desk: Desk, poses: Records, count: int, corks: bool) -> None:
    """Lay the ball and `count - 1` pieces on the desk, at rest, and forget any earlier flick."""
    desk.count = count
    desk.top_speed = c.CORK.top_speed if corks else c.PAPER.top_speed
    desk.time = 0.0
    desk.steps = desk.hit_count = desk.touching = desk.frame_count = 0
    desk.crossed = False
    for number in range(c.MOST_BODIES):
        body = desk.bodies[number]
        if number == c.BALL:
            _make_ball(body)
        else:
            _make_piece(body, corks)
        body.in_play = number < count
        if body.in_play:
            place(body, poses[number].x, poses[number].y, poses[number].angle)
    if not desk.bodies[FIRST_POST].in_play:
        _build_fixtures(desk)


@inner
def _build_fixtures(desk: Desk) -> None:
    for number in range(FIRST_POST, NORTH + 1):
        shape = Shape.DISC if number < WEST else Shape.WALL
        _make(desk.bodies[number], c.WOOD, shape, c.POST_RADIUS, 1.0)
        desk.bodies[number].reach = c.POST_RADIUS if shape == Shape.DISC else 0.0
    for post in range(4):
        x = c.EAST_POST if post % 2 else c.WEST_POST
        place(desk.bodies[FIRST_POST + post], x, c.LENGTH * (post // 2), 0.0)
    place(desk.bodies[WEST], 0.0, 0.0, 90.0)
    place(desk.bodies[EAST], c.WIDTH, 0.0, 270.0)
    place(desk.bodies[SOUTH], 0.0, 0.0, 0.0)
    place(desk.bodies[NORTH], 0.0, c.LENGTH, 180.0)


@inner
def _make(body: Body, material: c.Material, shape: Shape, radius: float, gyration: float) -> None:
    body.shape = shape.value
    body.radius = radius
    body.reach = radius * math.sqrt(2.0) if shape == Shape.SQUARE else radius
    body.inverse_mass = 1 / material.mass
    body.inverse_inertia = 1 / (material.mass * gyration * radius * radius)
    body.braking, body.bounce, body.grip = material.braking, material.bounce, material.grip
    body.vx = body.vy = body.spin = body.curve = body.offset_x = body.offset_y = 0.0
    body.speed = body.ax = body.ay = body.rim_speed = body.swerve = 0.0
    body.moving = body.pinned = body.disturbed = False
    body.in_play = True


@inner
def _make_ball(body: Body) -> None:
    _make(body, c.CRUMPLED, Shape.DISC, c.BALL_RADIUS, _BALL_GYRATION)
    body.spin_braking = c.BALL_SPIN_BRAKING
    body.curve = c.CURVE


@inner
def _make_piece(body: Body, cork: bool) -> None:
    if cork:
        _make(body, c.CORK, Shape.DISC, c.PIECE_RADIUS, _DISC_GYRATION)
        body.spin_braking = c.CORK.braking * _DISC_ARM / (_DISC_GYRATION * c.PIECE_RADIUS)
    else:
        _make(body, c.PAPER, Shape.SQUARE, c.PIECE_RADIUS, _SQUARE_GYRATION)
        body.spin_braking = c.PAPER.braking * _SQUARE_ARM / (_SQUARE_GYRATION * c.PIECE_RADIUS)


@inner
def place(body: Body, x: float, y: float, angle: float) -> None:
    body.x, body.y, body.angle = x, y, angle
    body.sin, body.cos = sin_cos(angle)


@inner
def centre(body: Body) -> tuple[float, float]:
    if not body.pinned:
        return body.x, body.y
    x, y = turned(body.offset_x, body.offset_y, body.sin, body.cos)
    return body.x + x, body.y + y


@inner
def extent(body: Body, x: float, y: float) -> float:
    """How far a body reaches from its centre in the direction (x, y)."""
    if body.shape != Shape.SQUARE:
        return float(body.radius)
    across, along = turned(x, y, -body.sin, body.cos)
    return float(body.radius * (abs(across) + abs(along)))


@inner
def _unpin(body: Body) -> None:
    body.x, body.y = centre(body)
    _make_piece(body, False)
    body.disturbed = True


@inner
def refresh(body: Body) -> None:
    """Work out what follows from a body's velocity and spin."""
    body.speed = length(body.vx, body.vy)
    slowing = body.braking / body.speed if body.speed > 0 else 0.0
    body.ax, body.ay = -slowing * body.vx, -slowing * body.vy
    body.rim_speed = abs(body.spin) * body.reach if body.shape == Shape.SQUARE else 0.0
    body.swerve = abs(body.spin) * body.curve * body.speed
    body.moving = body.speed > 0 or body.spin != 0
    body.disturbed |= body.moving
    if body.pinned and not body.moving:
        _unpin(body)


@inner
def flick(desk: Desk, number: int, angle: float, power: float, touch: float) -> None:
    """An impulse off the centre line shares the same energy between sliding and spinning."""
    body = desk.bodies[number]
    x, y = sin_cos(angle)
    arm = touch * extent(body, y, -x)
    spin_per_speed = arm * body.inverse_inertia / body.inverse_mass
    speed = desk.top_speed * math.sqrt(power / 100 / (1 + arm * spin_per_speed))
    body.vx, body.vy, body.spin = speed * x, speed * y, -speed * spin_per_speed
    refresh(body)


@inner
def swing(
    desk: Desk,
    number: int,
    pin: tuple[float, float],
    hit: tuple[float, float],
    angle: float,
    power: float,
) -> bool:
    """Pin a square and set it turning, unless there is no leverage. Points run from -1 to 1."""
    body = desk.bodies[number]
    radius = body.radius
    x, y = sin_cos(angle - body.angle)
    lever = radius * moment(hit[0] - pin[0], hit[1] - pin[1], x, y)
    if abs(lever) < c.LEAST_LEVER:
        return False
    to_pin_x, to_pin_y = turned(radius * pin[0], radius * pin[1], body.sin, body.cos)
    to_pin = length(to_pin_x, to_pin_y)
    gyration = _SQUARE_GYRATION * radius * radius + to_pin * to_pin
    body.x += to_pin_x
    body.y += to_pin_y
    body.offset_x, body.offset_y = -radius * pin[0], -radius * pin[1]
    body.reach += to_pin
    body.inverse_inertia = body.inverse_mass / gyration
    body.inverse_mass = 0.0
    body.spin_braking = body.braking * length(_SQUARE_ARM * radius, to_pin) / gyration
    body.pinned = True
    leverage = max(-1.0, min(1.0, lever / (2 * radius)))
    body.spin = leverage * desk.top_speed * math.sqrt(c.SWING_SHARE * power / 100 / gyration)
    refresh(body)
    return True


@inner
def _coast(rate: float, braking: float, seconds: float) -> tuple[float, float]:
    """How far something goes under steady braking, and the share of its rate that is left."""
    speed = abs(rate)
    if speed <= braking * seconds * (1 + 1e-12):
        return rate * speed / (2 * braking), 0.0
    left = 1 - braking * seconds / speed
    return rate * seconds * (1 + left) / 2, left


@inner
def advance(body: Body, seconds: float) -> None:
    """Exact for a piece, however long the step. The ball takes half its bend at each end."""
    turn = 0.0
    if body.spin != 0:
        turn, left = _coast(body.spin, body.spin_braking, seconds)
        body.spin *= left
        body.angle += turn * DEGREES
        if body.shape == Shape.SQUARE:
            body.sin, body.cos = sin_cos(body.angle)
    if body.speed > 0:
        distance, left = _coast(body.speed, body.braking, seconds)
        sin, cos = 0.0, 1.0
        if turn * body.curve != 0:
            sin, cos = sin_cos(-turn * body.curve * DEGREES / 2)
        vx, vy = turned(body.vx, body.vy, sin, cos)
        body.x += vx * (distance / body.speed)
        body.y += vy * (distance / body.speed)
        body.vx, body.vy = turned(vx * left, vy * left, sin, cos)
    refresh(body)
