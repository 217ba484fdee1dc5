"""The net's inputs: numbers from about 0 to 1 that say how each side stands to the ball and goals.

The flicker's come first. The pitch is mirrored so that the ball is in the west half.
"""

import math

from paperpitch.game.paperball.kernel import Position, first_body
from paperpitch.game.paperball.physics.constants import (
    BALL,
    BALL_RADIUS,
    LENGTH,
    PIECE_RADIUS,
    WIDTH,
)
from paperpitch.game.paperball.physics.desk import Records
from paperpitch.game.paperball.physics.trig import length
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.jit.machine import inner

CONTACT = BALL_RADIUS + PIECE_RADIUS
GOAL_HALF_WIDTH = 6.0
"""How far from the middle of a goal the ball's centre passes cleanly."""
_LANES = 5
_OF_THE_BALL, _OF_A_STRIKER, _STRIKERS, _OF_THE_TEAM = 11 + _LANES, 7, 2, 14
_A_SIDE = _OF_THE_BALL + _STRIKERS * _OF_A_STRIKER + _OF_THE_TEAM
FEATURES = 2 * _A_SIDE + 12


@inner
def goal_line(seat: int) -> float:
    """The y that a seat attacks."""
    return 0.0 if seat else LENGTH


@inner
def flicker_of(position: Position) -> int:
    """Before a corner, that is the side that waits."""
    return int(max(0, 1 - position.mover if position.phase == Phase.ARRANGE else position.mover))


@inner
def _falloff(distance: float, half: float) -> float:
    return 1 / (1 + distance * distance / (half * half))


@inner
def _clearance(position: Position, body: int, to_x: float, to_y: float, width: float) -> float:
    """From 1 if a body's way to a point is free of pieces, to 0 if one stands squarely in it."""
    start = position.poses[body]
    x, y = to_x - start.x, to_y - start.y
    squared = x * x + y * y + 1e-9
    nearest = math.inf
    for number in range(1, 1 + 2 * position.team_size):
        off_x, off_y = position.poses[number].x - start.x, position.poses[number].y - start.y
        along = off_x * x + off_y * y
        between = (along > 0) & (along < squared)
        nearest = min(nearest, abs(off_x * y - off_y * x) if between else math.inf)
    return min(1.0, max(0.0, (nearest / math.sqrt(squared) - width) / 2 + 0.75))


@inner
def _approach(position: Position, body: int, seat: int) -> tuple[float, float, float]:
    """A piece's distance from the ball, the cosine of its cut to the goal, and its clearance."""
    ball, piece = position.poses[BALL], position.poses[body]
    x, y = WIDTH / 2 - ball.x, goal_line(seat) - ball.y
    far = length(x, y) + 1e-9
    run_x, run_y = ball.x - piece.x, ball.y - piece.y
    run = length(run_x, run_y) + 1e-9
    straight = (run_x * x + run_y * y) / (run * far)
    if straight <= 0:
        return run, straight, 0.0
    to_x, to_y = ball.x - 3 * x / far, ball.y - 3 * y / far
    return run, straight, _clearance(position, body, to_x, to_y, 2 * PIECE_RADIUS)


@inner
def _chance(run: float, straight: float, free: float) -> float:
    return max(straight, 0.0) ** 2 * _falloff(run, 35.0) * (0.15 + 0.85 * free)


@inner
def striking_chance(position: Position, body: int, seat: int) -> float:
    """How well placed a piece is to send the ball towards the goal, from 0 to 1."""
    run, straight, free = _approach(position, body, seat)
    return _chance(run, straight, free)


@inner
def _measure_ball(position: Position, seat: int, row: Records, start: int) -> float:
    """How near and how open the goal is. Returns the two together."""
    ball, goal = position.poses[BALL], goal_line(seat)
    aside, ahead = abs(ball.x - WIDTH / 2), abs(ball.y - goal)
    far, nearness = length(aside, ahead) + 1e-9, _falloff(length(aside, 0.7 * ahead), 24.0)
    half_width = GOAL_HALF_WIDTH if ball.x <= WIDTH / 2 else -GOAL_HALF_WIDTH
    mean = widest = 0.0
    for lane in range(_LANES):
        x = WIDTH / 2 + half_width * (2 * lane / (_LANES - 1) - 1)
        row[start + lane] = clear = _clearance(position, BALL, x, goal, CONTACT)
        mean, widest = mean + clear / _LANES, max(widest, clear)
    measured = (
        nearness,
        _falloff(far, 12.0),
        _falloff(far, 50.0),
        _falloff(ahead, 6.0),
        ahead / far,
        mean,
        widest,
        mean * nearness,
        widest * nearness,
        widest * _falloff(far, 50.0),
        min(12 * ahead / (far * far), 1.0),
    )
    for index, value in enumerate(measured):
        row[start + _LANES + index] = value
    return (mean + widest) / 2 * math.sqrt(nearness)


@inner
def _measure_side(position: Position, seat: int, set_play: bool, row: Records, start: int) -> None:
    opening = _measure_ball(position, seat, row, start)
    ball, own_goal = position.poses[BALL], goal_line(1 - seat)
    home_x, home_y = WIDTH / 2 - ball.x, own_goal - ball.y
    home = length(home_x, home_y) + 1e-9
    best = second = (-1.0, 0.0, 0.0, 0.0)
    nearest = (math.inf, 0.0)
    support = cover = covers = shield = crowd = forward = screen = far_screen = wide = 0.0
    for body in range(first_body(position, seat), first_body(position, seat + 1)):
        piece = position.poses[body]
        run, straight, free = _approach(position, body, seat)
        striker = (_chance(run, straight, free), run, straight, free)
        if striker[0] > second[0]:
            best, second = (striker, best) if striker[0] > best[0] else (best, striker)
        if run < nearest[0]:
            nearest = (run, straight)
        at_home = _falloff(length(piece.x - WIDTH / 2, piece.y - own_goal), 14.0)
        support, cover, covers = support + striker[0], max(cover, at_home), covers + at_home
        shield += abs(piece.y - own_goal) < abs(ball.y - own_goal)
        crowd += _falloff(run, 15.0)
        forward += abs(piece.y - own_goal) / LENGTH
        wide += abs(piece.x - WIDTH / 2) / WIDTH
        along = ((piece.x - ball.x) * home_x + (piece.y - ball.y) * home_y) / home
        if 0 < along < home + PIECE_RADIUS:
            off_line = ((piece.x - ball.x) * home_y - (piece.y - ball.y) * home_x) / home
            screen += _falloff(off_line, 5.0) * (1 - along / home)
            far_screen += _falloff(off_line, 5.0) * along / home
    start += _OF_THE_BALL
    for chance, run, straight, free in (best, second):
        threat = opening * (1.0 if set_play else chance)
        close, in_range, line = _falloff(run, 12.0), _falloff(run, 45.0), opening * free * straight
        for index, value in enumerate((chance, threat, close, in_range, straight, free, line)):
            row[start + index] = value
        start += _OF_A_STRIKER
    at_hand = _falloff(nearest[0], 8.0)
    of_team = (
        support / 2,
        cover,
        covers / 2,
        shield / 4,
        min(shield, 1.0),
        crowd / 2,
        forward / 3,
        wide,
        screen,
        far_screen,
        at_hand,
        at_hand * nearest[1],
        at_hand * opening,
        _falloff(nearest[0], 25.0),
    )
    for index, value in enumerate(of_team):
        row[start + index] = value


@inner
def describe(position: Position, row: Records) -> None:
    flicker, phase, ball = flicker_of(position), position.phase, position.poses[BALL]
    set_play = phase != Phase.PLAY
    for side in range(2):
        _measure_side(position, flicker ^ side, set_play and not side, row, side * _A_SIDE)
    aside = abs(ball.x - WIDTH / 2)
    whole = (
        1.0 * set_play,
        1.0 * (phase == Phase.KICKOFF),
        1.0 * (phase == Phase.CORNER),
        1.0 * (phase == Phase.ARRANGE),
        1.0 * (phase == Phase.GOAL_KICK),
        1.0 * position.corners,
        1.0 * position.throw_ins,
        (position.team_size - 3) / 2,
        2 * aside / WIDTH,
        _falloff(WIDTH / 2 - aside, 5.0),
        abs(ball.y - goal_line(flicker)) / LENGTH,
        1.0,
    )
    for index, value in enumerate(whole):
        row[2 * _A_SIDE + index] = value
