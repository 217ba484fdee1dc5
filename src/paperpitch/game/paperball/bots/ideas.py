"""Flicks worth trying: shots, rebounds, blocks, knocks, swings and set plays."""

import math

import numpy as np

from paperpitch.game.paperball.bots.features import (
    CONTACT,
    GOAL_HALF_WIDTH,
    goal_line,
    striking_chance,
)
from paperpitch.game.paperball.bots.levels import AIM_STEPS_PER_DEGREE, TOUCH_STEPS
from paperpitch.game.paperball.kernel import FLICK, FlickRecord, Position, first_body, is_set_play
from paperpitch.game.paperball.physics.constants import BALL, CORK, PAPER, PIECE_RADIUS, WIDTH, WOOD
from paperpitch.game.paperball.physics.desk import Records
from paperpitch.game.paperball.physics.trig import length
from paperpitch.jit import compiled
from paperpitch.jit.machine import inner

_ROLLS = ("kind", "piece", "aim", "along", "power", "touch")
_DICE = np.dtype([(name, np.float64) for name in _ROLLS])
"""Uniform numbers from 0 to 1, which make one idea."""

_GLIDES = (PAPER.glide, CORK.glide)
_SWING_RANGE = 11.0
# The points of a square that the board offers for a swing, going round its edge.
_EDGE = np.array([(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)], np.float64)


def ideas(positions: Records, rng: np.random.Generator, shots_only: bool = False) -> Records:
    """One flick for the mover in each position, on the steps of the board's controls."""
    dice = rng.random(len(positions) * len(_ROLLS)).view(_DICE)
    flicks = np.zeros(len(positions), FLICK)
    _think(positions, dice, flicks, 0.7 if shots_only else 1.0)
    return snapped(flicks)


def snapped(flicks: Records) -> Records:
    steps = np.rint(flicks["angle"] * AIM_STEPS_PER_DEGREE) % (360 * AIM_STEPS_PER_DEGREE)
    flicks["angle"] = steps / AIM_STEPS_PER_DEGREE
    flicks["power"] = np.rint(flicks["power"]).clip(1, 100)
    flicks["touch"] = np.rint(flicks["touch"].clip(-1, 1) * TOUCH_STEPS) / TOUCH_STEPS
    return flicks


@compiled
def _think(positions: Records, rolls: Records, flicks: Records, variety: float) -> None:
    for number in range(len(positions)):
        position, dice, flick = positions[number], rolls[number], flicks[number]
        if position.mover < 0:
            continue
        kind = dice.kind * variety
        flick.piece = int(dice.piece * position.team_size)
        # A little spin decides which way a square faces when it arrives. A cork seldom needs any.
        side = 2 * dice.touch - 1
        flick.touch = 0.8 * side * (side**4 if position.corks else abs(side))
        if is_set_play(position.phase):
            _set_play(position, dice, flick, kind < 0.5)
        elif kind < 0.1 and _swing(position, dice, flick):
            flick.swing = True
        elif kind < 0.7:
            flick.piece = _striker(position, dice.piece)
            _shot(position, dice, flick, kind < 0.4)
        elif kind < 0.76:
            _rebound(position, dice, flick)
        elif kind < 0.82:
            _knock(position, dice, flick)
        else:
            _block(position, dice, flick)


@inner
def _bearing(x: float, y: float) -> float:
    return math.degrees(math.atan2(x, y))


@inner
def _send(position: Position, flick: FlickRecord, x: float, y: float, spare: float) -> float:
    """Aim at a point, with the power to get there and `spare` of the rest. Returns the distance."""
    piece = position.poses[first_body(position, position.mover) + flick.piece]
    distance = length(x - piece.x, y - piece.y)
    needed = 100 * distance / _GLIDES[int(position.corks)]
    flick.angle = _bearing(x - piece.x, y - piece.y)
    flick.power = needed + (100 - needed) * spare
    return distance


@inner
def _striker(position: Position, die: float) -> int:
    """Any piece, but most often one that is well placed."""
    first, total = first_body(position, position.mover), 0.0
    chosen = 0
    for piece in range(position.team_size):
        weight = 0.08 + striking_chance(position, first + piece, position.mover)
        total += weight
        # One die serves for every draw: what is left of it after each is uniform again.
        share = weight / total
        if die < share:
            chosen, die = piece, die / share
        else:
            die = (die - share) / (1 - share)
    return chosen


@inner
def _shot(position: Position, dice: FlickRecord, flick: FlickRecord, at_goal: bool) -> None:
    """Meet the ball on the side that sends it to the goal, or anywhere at all."""
    ball, spare = position.poses[BALL], math.sqrt(dice.power)
    if at_goal:
        x = WIDTH / 2 + GOAL_HALF_WIDTH * (2 * dice.along - 1) - ball.x
        y = goal_line(position.mover) - ball.y
        back = CONTACT / (length(x, y) + 1e-9)
        distance = _send(position, flick, ball.x - back * x, ball.y - back * y, spare)
        # Where a square sends the ball depends more on which face or corner meets it.
        width = 0.4 if position.corks else 2.5
    else:
        distance, width = _send(position, flick, ball.x, ball.y, spare), CONTACT + 0.7
    flick.angle += (2 * dice.aim - 1) * _bearing(width, max(distance - width, 1.0))


@inner
def _rebound(position: Position, dice: FlickRecord, flick: FlickRecord) -> None:
    """Aim at the ball's image in a long side, which lies farther off the deader the bounce."""
    ball = position.poses[BALL]
    wall = PIECE_RADIUS if dice.along < 0.5 else WIDTH - PIECE_RADIUS
    bounce = WOOD.bounce * (CORK.bounce if position.corks else PAPER.bounce)
    y = ball.y + 2 * CONTACT * (2 * dice.aim - 1)
    _send(position, flick, wall + (wall - ball.x) / bounce, y, math.sqrt(dice.power))
    flick.touch = 0.0


@inner
def _knock(position: Position, dice: FlickRecord, flick: FlickRecord) -> None:
    """Hit the opponent who is best placed to shoot."""
    other = 1 - position.mover
    target, best = first_body(position, other), 0.0
    for body in range(first_body(position, other), first_body(position, other + 1)):
        chance = striking_chance(position, body, other)
        if chance > best:
            target, best = body, chance
    x = position.poses[target].x + PIECE_RADIUS * (2 * dice.aim - 1)
    _send(position, flick, x, position.poses[target].y, dice.power)
    flick.touch = 0.0


@inner
def _block(position: Position, dice: FlickRecord, flick: FlickRecord) -> None:
    """Stop between the ball and our goal, which is also the place to shoot from."""
    ball = position.poses[BALL]
    x, y = WIDTH / 2 + GOAL_HALF_WIDTH * (2 * dice.aim - 1), goal_line(1 - position.mover)
    along = 0.1 + 0.85 * dice.along
    _send(position, flick, ball.x + along * (x - ball.x), ball.y + along * (y - ball.y), 0.0)
    flick.touch = 0.0


@inner
def _swing(position: Position, dice: FlickRecord, flick: FlickRecord) -> bool:
    """Pin the nearest square on its edge and flick it opposite, if it can reach the ball."""
    ball, first = position.poses[BALL], first_body(position, position.mover)
    nearest = _SWING_RANGE
    for number in range(position.team_size):
        piece = position.poses[first + number]
        distance = length(piece.x - ball.x, piece.y - ball.y)
        if distance < nearest:
            flick.piece, nearest = number, distance
    if position.corks or nearest == _SWING_RANGE:
        return False
    point = int(dice.along * len(_EDGE))
    flick.pin_x, flick.pin_y = _EDGE[point, 0], _EDGE[point, 1]
    flick.hit_x, flick.hit_y = -flick.pin_x, -flick.pin_y
    outward = position.poses[first + flick.piece].angle + _bearing(flick.hit_x, flick.hit_y)
    flick.angle = outward + (90 if dice.aim < 0.5 else -90)
    flick.power, flick.touch = 100 * math.sqrt(dice.power), 0.0
    return True


@inner
def _set_play(position: Position, dice: FlickRecord, flick: FlickRecord, at_goal: bool) -> None:
    ball = position.poses[BALL]
    towards = _bearing(WIDTH / 2 - ball.x, goal_line(position.mover) - ball.y)
    flick.angle = towards + (2 * dice.aim - 1) * (25 if at_goal else 60 + 120 * dice.along)
    flick.power = 100 * (math.sqrt(dice.power) if at_goal else dice.power)
