"""The simulation as Python calls it: poses in, a shot out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.physics import placing
from paperpitch.game.paperball.physics.bodies import flick, set_out, swing
from paperpitch.game.paperball.physics.desk import (
    FIRST_POST,
    FIRST_WALL,
    FRAME,
    NO_FRAMES,
    POSE,
    Desk,
    Records,
    new_desk,
)
from paperpitch.game.paperball.physics.simulation import run
from paperpitch.jit import compiled

Pose = tuple[float, float, float]
"""x, y and angle."""

# Several times the frames of the longest flick, which a cork takes three seconds to run.
_MOST_FRAMES = 1024


class Stroke(NamedTuple):
    """What a finger does to one body. Every number but `body` must be a float."""

    body: int
    angle: float
    power: float
    touch: float = 0.0
    pinned: bool = False
    pin_x: float = 0.0
    pin_y: float = 0.0
    hit_x: float = 0.0
    hit_y: float = 0.0
    from_the_ball: bool = False
    """The body is first stood against the ball."""


class Hit(NamedTuple):
    time: float
    speed: float
    first: int
    second: int | str
    """The body with the higher number, or "post" or "wall"."""


class Crossing(NamedTuple):
    """When and where all of the ball was first over a line."""

    time: float
    x: float
    y: float


class Shot(NamedTuple):
    rest: tuple[Pose, ...]
    seconds: float
    hits: tuple[Hit, ...]
    touching: int
    """A bit for each piece in contact with the ball at its last touch."""
    crossing: Crossing | None
    frames: Records
    """Times and poses, with angles that run on past a whole turn. Empty unless filmed."""
    steps: int


@compiled
def strike(desk: Desk, stroke: Stroke, frames: Records) -> bool:
    """Play a stroke out on a desk that has been set out. False if a swing has no leverage."""
    if stroke.from_the_ball:
        placing.stand_behind_ball(desk, stroke.body, stroke.angle)
    if stroke.pinned:
        pin, hit = (stroke.pin_x, stroke.pin_y), (stroke.hit_x, stroke.hit_y)
        if not swing(desk, stroke.body, pin, hit, stroke.angle, stroke.power):
            return False
    else:
        flick(desk, stroke.body, stroke.angle, stroke.power, stroke.touch)
    run(desk, frames)
    return True


@compiled
def _set_out(desk: Desk, poses: Records, corks: bool) -> None:
    set_out(desk, poses, len(poses), corks)


@compiled
def _clear_ball(desk: Desk, first: int, count: int, radius: float) -> None:
    placing.clear_ball(desk, first, count, radius)


@compiled
def _obstacle(desk: Desk, number: int, radius: float) -> int:
    return placing.obstacle(desk, number, radius)


def _desk_with(poses: Sequence[Pose], corks: bool) -> Desk:
    if not 0 < len(poses) <= c.MOST_BODIES:
        raise ValueError(f"a desk holds 1 to {c.MOST_BODIES} bodies, not {len(poses)}")
    desk = new_desk()
    _set_out(desk, np.array([tuple(pose) for pose in poses], POSE), corks)
    return desk


def _poses_on(desk: Desk) -> tuple[Pose, ...]:
    return tuple(desk["bodies"][["x", "y", "angle"]][: desk["count"]].tolist())


def _named(number: int) -> int | str:
    return number if number < FIRST_POST else "post" if number < FIRST_WALL else "wall"


def simulate(
    poses: Sequence[Pose],
    stroke: Stroke,
    *,
    corks: bool = False,
    open_ends: bool = True,
    open_sides: bool = False,
    film: bool = False,
) -> Shot | None:
    """The ball's pose comes first. There is no shot if a swing has no leverage."""
    desk = _desk_with(poses, corks)
    desk["open_ends"], desk["open_sides"] = open_ends, open_sides
    frames = np.zeros(_MOST_FRAMES, FRAME) if film else NO_FRAMES
    if not strike(desk, stroke, frames):
        return None
    hits = desk["hits"][: desk["hit_count"]].tolist()
    crossing = Crossing(*(float(desk[f"crossing_{part}"]) for part in Crossing._fields))
    return Shot(
        rest=_poses_on(desk),
        seconds=float(desk["time"]),
        hits=tuple(Hit(time, speed, first, _named(second)) for time, speed, first, second in hits),
        touching=int(desk["touching"]),
        crossing=crossing if desk["crossed"] else None,
        frames=frames[: desk["frame_count"]],
        steps=int(desk["steps"]),
    )


def cleared(poses: Sequence[Pose], bodies: range, radius: float, corks: bool) -> tuple[Pose, ...]:
    """The poses once `bodies` have been moved out of a circle around the ball."""
    desk = _desk_with(poses, corks)
    _clear_ball(desk, bodies.start, len(bodies), radius)
    return _poses_on(desk)


def obstacle(poses: Sequence[Pose], body: int, radius: float, corks: bool) -> int | str | None:
    """What a piece overlaps, named as in a hit, when the ball is given `radius`."""
    found = _obstacle(_desk_with(poses, corks), body, radius)
    return None if found == placing.NOTHING else _named(found)
