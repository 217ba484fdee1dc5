"""What a position is worth at a glance: the chance of scoring soon, less that of conceding."""

import math

import numpy as np

from paperpitch.game.paperball.bots.weights import WEIGHTS
from paperpitch.game.paperball.kernel import Position, first_body
from paperpitch.game.paperball.physics.constants import (
    BALL,
    BALL_RADIUS,
    LENGTH,
    PIECE_RADIUS,
    WIDTH,
)
from paperpitch.game.paperball.physics.desk import Records, inner
from paperpitch.game.paperball.physics.trig import length
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.jit import compiled

FEATURES = ("nearness", "opening", "access", "threat", "support", "cover", "shield", "set_play")
"""Measured for each side. A position's row has the flicker's, the other side's, and a constant."""

CONTACT = BALL_RADIUS + PIECE_RADIUS
GOAL_HALF_WIDTH = 6.0
"""How far from the middle of a goal the ball's centre passes cleanly."""
_LANES = 5
_WEIGHTS = np.array(WEIGHTS).T


@inner
def goal_line(seat: int) -> float:
    """The y that a seat attacks."""
    return 0.0 if seat else LENGTH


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
        if 0 < off_x * x + off_y * y < squared:
            nearest = min(nearest, abs(off_x * y - off_y * x))
    return min(1.0, max(0.0, (nearest / math.sqrt(squared) - width) / 2 + 0.75))


@inner
def striking_chance(position: Position, body: int, seat: int) -> float:
    """How well placed a piece is to send the ball towards the goal, from 0 to 1."""
    ball, piece = position.poses[BALL], position.poses[body]
    x, y = WIDTH / 2 - ball.x, goal_line(seat) - ball.y
    far = length(x, y) + 1e-9
    run_x, run_y = ball.x - piece.x, ball.y - piece.y
    run = length(run_x, run_y) + 1e-9
    straight = (run_x * x + run_y * y) / (run * far)
    if straight <= 0:
        return 0.0
    free = _clearance(position, body, ball.x - 3 * x / far, ball.y - 3 * y / far, 2 * PIECE_RADIUS)
    return float(straight * straight * _falloff(run, 35.0) * (0.15 + 0.85 * free))


@inner
def _measure(position: Position, seat: int, flicker: int, row: Records, start: int) -> None:
    ball, goal = position.poses[BALL], goal_line(seat)
    nearness = _falloff(length(ball.x - WIDTH / 2, 0.7 * (ball.y - goal)), 24.0)
    opening = 0.0
    for lane in range(_LANES):
        x = WIDTH / 2 + GOAL_HALF_WIDTH * (2 * lane / (_LANES - 1) - 1)
        opening += _clearance(position, BALL, x, goal, CONTACT) / _LANES
    access = support = cover = shield = 0.0
    for body in range(first_body(position, seat), first_body(position, seat + 1)):
        chance, piece = striking_chance(position, body, seat), position.poses[body]
        access = max(access, chance)
        support += chance
        cover = max(
            cover, _falloff(length(piece.x - WIDTH / 2, piece.y - goal_line(1 - seat)), 14.0)
        )
        shield += (abs(piece.y - goal) > abs(ball.y - goal)) / position.team_size
    set_play = seat == flicker and position.phase != Phase.PLAY
    support -= access
    access = 1.0 if set_play else access
    opening *= nearness
    measured = nearness, opening, access, opening * access, support, cover, shield, 1.0 * set_play
    for index, value in enumerate(measured):
        row[start + index] = value


@compiled
def describe(positions: Records, rows: Records) -> None:
    """Fill in each position's features. Before a corner, the flicker is the side that waits."""
    for number in range(len(positions)):
        position, row = positions[number], rows[number]
        flicker = max(0, 1 - position.mover if position.phase == Phase.ARRANGE else position.mover)
        _measure(position, flicker, flicker, row, 0)
        _measure(position, 1 - flicker, flicker, row, len(FEATURES))
        row[2 * len(FEATURES)] = 1.0


def features(positions: Records) -> Records:
    rows = np.empty((len(positions), 2 * len(FEATURES) + 1))
    describe(positions, rows)
    return rows


def flickers(positions: Records) -> Records:
    """The seat that flicks next in each position."""
    return np.asarray(positions["mover"] ^ (positions["phase"] == Phase.ARRANGE))


def values(before: Records, after: Records, seat: int) -> Records:
    """For `seat`: 1 if it has scored since `before`, -1 if it has conceded, or else an estimate."""
    lead = after["score"] - before["score"]
    goals = lead[:, seat] - lead[:, 1 - seat]
    weights = _WEIGHTS[int(before["corks"][0])]
    estimate = np.tanh((features(after) * weights).sum(axis=1))
    estimate[flickers(after) != seat] *= -1
    settled = (goals != 0) | (after["phase"] == Phase.OVER)
    return np.asarray(np.where(settled, goals, estimate))
