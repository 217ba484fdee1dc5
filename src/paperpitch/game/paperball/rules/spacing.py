"""Whether the bodies of a position that was set up by hand fit on the desk.

The physics has compiled tests of its own, but a server reads positions without loading Numba.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.rules.layout import CIRCLE, Pose
from paperpitch.i18n.message import Message
from paperpitch.rules.errors import BadPosition
from paperpitch.rules.options import Options

_SLACK = 0.01
"""One step of the grid."""
_POSTS = list(product((c.WEST_POST, c.EAST_POST), (0.0, c.LENGTH)))


def check_pieces(poses: Sequence[Pose], corks: bool) -> None:
    for piece in poses[1:]:
        x, y, _ = piece
        reach = _reach(piece, 0, corks) - _SLACK
        if not (reach <= x <= c.WIDTH - reach and reach <= y <= c.LENGTH - reach):
            raise BadPosition(
                Message("all of the piece at {place} must be on the pitch", place=_place(piece))
            )
        if any(_distance(piece, post, corks) < c.POST_RADIUS - _SLACK for post in _POSTS):
            raise BadPosition(
                Message("the piece at {place} must be clear of the posts", place=_place(piece))
            )
    for piece, other in combinations(poses[1:], 2):
        if _overlap(piece, other, corks):
            raise BadPosition(
                Message("the piece at {place} must be clear of other pieces", place=_place(piece))
            )


def check_ball(poses: Sequence[Pose], corks: bool, options: Options) -> None:
    """The ball may lie astride a line that it can leave over, and must be clear of a wall."""
    (x, y, _), radius = poses[c.BALL], c.BALL_RADIUS
    open_end = options["corners"] or c.WEST_POST < x < c.EAST_POST
    inset_x = (-radius if options["throw_ins"] else radius) - _SLACK
    inset_y = (-radius if open_end else radius) - _SLACK
    if not (inset_x <= x <= c.WIDTH - inset_x and inset_y <= y <= c.LENGTH - inset_y):
        raise BadPosition(Message("the ball must be on the pitch"))
    on_a_post = any(math.dist((x, y), post) < radius + c.POST_RADIUS - _SLACK for post in _POSTS)
    if on_a_post or any(_distance(piece, (x, y), corks) < radius - _SLACK for piece in poses[1:]):
        raise BadPosition(Message("the ball must be clear of the pieces and the posts"))


def check_circle(poses: Sequence[Pose], bodies: Iterable[int], corks: bool) -> None:
    for body in bodies:
        if _distance(poses[body], poses[c.BALL][:2], corks) < CIRCLE - _SLACK:
            raise BadPosition(
                Message(
                    "the piece at {place} must be outside the circle", place=_place(poses[body])
                )
            )


def _place(piece: Pose) -> str:
    return f"({piece[0]:g}, {piece[1]:g})"


def _along(dx: float, dy: float, angle: float) -> float:
    """How far a vector goes in the direction of a compass angle."""
    return dx * math.sin(math.radians(angle)) + dy * math.cos(math.radians(angle))


def _reach(piece: Pose, angle: float, corks: bool) -> float:
    turn = math.radians(angle - piece[2])
    return c.PIECE_RADIUS * (1 if corks else abs(math.sin(turn)) + abs(math.cos(turn)))


def _distance(piece: Pose, point: tuple[float, float], corks: bool) -> float:
    """From the piece's edge."""
    dx, dy = point[0] - piece[0], point[1] - piece[1]
    if corks:
        return math.hypot(dx, dy) - c.PIECE_RADIUS
    beyond = (abs(_along(dx, dy, piece[2] + turn)) - c.PIECE_RADIUS for turn in (0, 90))
    return math.hypot(*(max(each, 0) for each in beyond))


def _overlap(piece: Pose, other: Pose, corks: bool) -> bool:
    """Two squares are apart if the direction of one of their sides separates them."""
    if corks:
        return _distance(piece, other[:2], corks) < c.PIECE_RADIUS - _SLACK
    dx, dy = other[0] - piece[0], other[1] - piece[1]
    return all(
        abs(_along(dx, dy, angle))
        < _reach(piece, angle, corks) + _reach(other, angle, corks) - _SLACK
        for angle in (piece[2], piece[2] + 90, other[2], other[2] + 90)
    )
