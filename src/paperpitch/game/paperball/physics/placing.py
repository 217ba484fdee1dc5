"""Moving bodies by hand, to places where they fit."""

from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.physics.bodies import extent, place
from paperpitch.game.paperball.physics.contacts import disc_to_circle, gap_between, square_to_circle
from paperpitch.game.paperball.physics.desk import NORTH, Body, Desk, Shape
from paperpitch.game.paperball.physics.lookahead import in_range
from paperpitch.game.paperball.physics.simulation import on_grid
from paperpitch.game.paperball.physics.trig import sin_cos, turned
from paperpitch.jit.machine import inner

NOTHING = -1
# The search for a free place tries this many points on each ring, with rings this far apart.
_POINTS = 24
_RING = 0.25


@inner
def gap_from_ball(desk: Desk, body: Body, radius: float) -> tuple[float, float, float]:
    """The gap between a piece and a circle around the ball, and the way from the ball to it."""
    ball = desk.bodies[c.BALL]
    if body.shape == Shape.SQUARE:
        gap = square_to_circle(body, ball.x, ball.y, radius)
    else:
        gap = disc_to_circle(body, ball.x, ball.y, radius)
    return gap.width, -gap.x, -gap.y


@inner
def obstacle(desk: Desk, number: int, radius: float) -> int:
    """What a piece overlaps: a body, a post, a wall or nothing. The ball is given `radius`."""
    body = desk.bodies[number]
    if gap_from_ball(desk, body, radius)[0] < 0:
        return c.BALL
    for other in range(NORTH, c.BALL, -1):
        there = desk.bodies[other]
        near = there.shape == Shape.WALL or in_range(body, there, 0.0)
        if near and other != number and there.in_play and gap_between(body, there).width < -1e-9:
            return other
    return NOTHING


@inner
def move_clear(desk: Desk, number: int, radius: float) -> None:
    """Move a piece straight back to `radius` from the ball, then to the nearest free place."""
    body = desk.bodies[number]
    gap, away_x, away_y = gap_from_ball(desk, body, radius)
    back = c.LANDING_GAP - gap if gap < 0 else 0.0
    x, y = body.x + back * away_x, body.y + back * away_y
    for ring in range(int(c.LENGTH / _RING)):
        for point in range(_POINTS if ring else 1):
            sin, cos = sin_cos(360 * point / _POINTS)
            east, north = turned(away_x, away_y, sin, cos)
            body.x, body.y = on_grid(x + ring * _RING * east), on_grid(y + ring * _RING * north)
            if obstacle(desk, number, radius) == NOTHING:
                return


@inner
def clear_ball(desk: Desk, first: int, count: int, radius: float) -> None:
    """Move `count` pieces, from `first` on, out of a circle around the ball and off all else."""
    for number in range(first, first + count):
        if obstacle(desk, number, radius) != NOTHING:
            move_clear(desk, number, radius)


@inner
def stand_behind_ball(desk: Desk, number: int, angle: float) -> None:
    """Put a piece against the ball, facing along `angle`, and move any piece that is in its way."""
    ball, taker = desk.bodies[c.BALL], desk.bodies[number]
    place(taker, ball.x, ball.y, angle)
    back = ball.radius + extent(taker, taker.sin, taker.cos) + c.LANDING_GAP
    taker.x -= back * taker.sin
    taker.y -= back * taker.cos
    for other in range(1, desk.count):
        if other != number and gap_between(taker, desk.bodies[other]).width < 0:
            move_clear(desk, other, c.BALL_RADIUS)
