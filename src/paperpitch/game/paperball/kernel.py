"""The rules of Paperball, compiled. A position is one record, and a flick is another.

The rulings are those of `rules/referee.py`, compiled as they stand.
"""

from typing import Any, TypeAlias

import numpy as np

from paperpitch.game.paperball.physics.bodies import place, set_out
from paperpitch.game.paperball.physics.constants import BALL, BALL_RADIUS, MOST_BODIES
from paperpitch.game.paperball.physics.desk import POSE, Desk, Records
from paperpitch.game.paperball.physics.placing import NOTHING, clear_ball, obstacle
from paperpitch.game.paperball.physics.shots import Stroke, strike
from paperpitch.game.paperball.physics.simulation import on_grid, read_poses
from paperpitch.game.paperball.rules import referee
from paperpitch.game.paperball.rules.layout import CIRCLE
from paperpitch.game.paperball.rules.moves import Flick, Swing
from paperpitch.game.paperball.rules.referee import NOBODY, Boundary, Phase
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.jit import compiled
from paperpitch.jit.machine import inner, kernel

POSITION = np.dtype(
    [
        ("poses", POSE, (MOST_BODIES,)),
        ("line_up", POSE, (MOST_BODIES,)),
        ("score", np.int64, (2,)),
        *((name, np.int64) for name in ("phase", "mover", "flicks")),
        *((name, np.int64) for name in ("team_size", "target", "flick_limit", "seed")),
        *((name, np.bool_) for name in ("corks", "corners", "throw_ins")),
    ],
    align=True,
)

FLICK = np.dtype(
    [
        ("piece", np.int64),
        *((name, np.float64) for name in ("angle", "power", "touch")),
        *((name, np.float64) for name in ("pin_x", "pin_y", "hit_x", "hit_y")),
        ("swing", np.bool_),
    ],
    align=True,
)
"""A swing uses the points and not the touch."""

Position: TypeAlias = Any
FlickRecord: TypeAlias = Any

is_set_play = inner(referee.is_set_play)
_line_crossed = inner(referee.line_crossed)
_last_touch = inner(referee.last_touch)
_award = inner(referee.award)
_restart_spot = inner(referee.restart_spot)
leader = inner(referee.leader)
_lump = inner(referee.lump)


def position_of(state: PaperballState) -> Records:
    """An array of one position."""
    array = np.zeros(1, POSITION)
    position, count = array[0], len(state.poses)
    position["poses"][:count] = list(state.poses)
    position["line_up"][:count] = list(state.line_up(0))
    position["score"], position["flicks"] = state.score, state.turns
    position["phase"] = state.phase
    position["mover"] = state.to_move[0] if state.to_move else NOBODY
    for name in ("team_size", "target", "flick_limit", "corks"):
        position[name] = getattr(state, name)
    for name in ("seed", "corners", "throw_ins"):
        position[name] = state.options[name]
    return array


def record_of(move: Flick | Swing) -> Records:
    """An array of one flick."""
    if isinstance(move, Flick):
        return np.array([(*move, 0, 0, 0, 0, False)], FLICK)
    return np.array([(move.piece, move.angle, move.power, 0, *move.pin, *move.hit, True)], FLICK)


def move_of(flick: FlickRecord) -> Flick | Swing:
    piece, angle, power, touch, pin_x, pin_y, hit_x, hit_y, swing = flick.tolist()
    if swing:
        return Swing(piece, (pin_x, pin_y), (hit_x, hit_y), angle, round(power))
    return Flick(piece, angle, round(power), touch)


@inner
def first_body(position: Position, seat: int) -> int:
    return int(1 + seat * position.team_size)


@compiled(_nrt=False)
def begin(position: Position, seed: int) -> None:
    """Starts a new game in place, with the same options."""
    position.phase, position.mover, position.seed = Phase.FORMATION.value, 0, seed
    position.flicks = position.score[0] = position.score[1] = 0
    ball = position.poses[BALL]
    ball.x, ball.y = _restart_spot(Phase.KICKOFF, 0.0, 0.0)
    ball.angle = _lump(seed, position.flicks)


@kernel
def play_formation(position: Position, team: Records) -> None:
    """Rule 2, in place, from an (x, y, angle) row for each piece. Seat 0 picks first."""
    for piece in range(position.team_size):
        body = first_body(position, position.mover) + piece
        pose = position.line_up[body]
        pose.x, pose.y, pose.angle = team[piece, 0], team[piece, 1], team[piece, 2]
        position.poses[body] = pose
    if position.mover:
        position.phase = Phase.KICKOFF.value
    position.mover ^= 1


@inner
def _set_out(position: Position, desk: Desk) -> None:
    set_out(desk, position.poses, 1 + 2 * position.team_size, position.corks)
    desk.open_ends, desk.open_sides = position.corners, position.throw_ins


@inner
def _is_legal(position: Position, flick: FlickRecord) -> bool:
    """NaN fails every comparison, so it is refused too."""
    if not (0 <= flick.piece < position.team_size and 1 <= flick.power <= 100):
        return False
    if not 0 <= flick.angle <= 360:
        return False
    if not flick.swing:
        due = position.phase == Phase.PLAY or is_set_play(position.phase)
        return bool(due and abs(flick.touch) <= 1)
    pin_fits = abs(flick.pin_x) <= 1 and abs(flick.pin_y) <= 1
    hit_fits = abs(flick.hit_x) <= 1 and abs(flick.hit_y) <= 1
    return bool(position.phase == Phase.PLAY and not position.corks and pin_fits and hit_fits)


@compiled
def play_flick(position: Position, flick: FlickRecord, desk: Desk, frames: Records) -> bool:
    """Play a flick in place. An illegal one changes nothing and returns False."""
    if not _is_legal(position, flick):
        return False
    seat = position.mover
    _set_out(position, desk)
    stroke = Stroke(
        first_body(position, seat) + flick.piece,
        flick.angle % 360,
        flick.power,
        flick.touch,
        flick.swing,
        flick.pin_x,
        flick.pin_y,
        flick.hit_x,
        flick.hit_y,
        is_set_play(position.phase),
    )
    if not strike(desk, stroke, frames):
        return False
    read_poses(desk, position.poses)
    position.flicks += 1
    line = _line_crossed(desk.crossing_x, desk.crossing_y) if desk.crossed else Boundary.NONE
    touch = _last_touch(desk.touching, position.team_size, seat)
    phase, taker, scorer = _award(line, touch, seat)
    if scorer != NOBODY:
        position.score[scorer] += 1
    won = max(position.score[0], position.score[1]) >= position.target
    if won or position.flicks >= position.flick_limit:
        phase, taker = Phase.OVER, NOBODY
    elif phase != Phase.PLAY:
        _restart(position, desk, phase, taker)
    if phase == Phase.CORNER:
        phase, taker = Phase.ARRANGE, 1 - taker
    position.phase, position.mover = phase.value, taker
    return True


@inner
def _restart(position: Position, desk: Desk, phase: Phase, taker: int) -> None:
    """Rules 9 and 10."""
    x, y = _restart_spot(phase, desk.crossing_x, desk.crossing_y)
    place(desk.bodies[BALL], x, y, _lump(position.seed, position.flicks))
    if phase == Phase.KICKOFF:
        for number in range(1, desk.count):
            pose = position.line_up[number]
            place(desk.bodies[number], pose.x, pose.y, pose.angle)
    else:
        clear_ball(desk, first_body(position, 1 - taker), position.team_size, CIRCLE)
        clear_ball(desk, first_body(position, taker), position.team_size, BALL_RADIUS)
    read_poses(desk, position.poses)


@compiled
def play_arrangement(position: Position, places: Records, desk: Desk) -> bool:
    """Rule 11, in place, from an (x, y) row for each defender. False if it is illegal."""
    if position.phase != Phase.ARRANGE:
        return False
    _set_out(position, desk)
    first = first_body(position, position.mover)
    for piece in range(position.team_size):
        if not (abs(places[piece, 0]) < 1e6 and abs(places[piece, 1]) < 1e6):
            return False
        body = desk.bodies[first + piece]
        body.x, body.y = on_grid(places[piece, 0]), on_grid(places[piece, 1])
    for number in range(first, first + position.team_size):
        body, before = desk.bodies[number], position.poses[number]
        moved = body.x != before.x or body.y != before.y
        if moved and obstacle(desk, number, CIRCLE) != NOTHING:
            return False
    read_poses(desk, position.poses)
    position.phase, position.mover = Phase.CORNER.value, 1 - position.mover
    return True


@compiled(nogil=True)
def play_flicks(positions: Records, flicks: Records, desk: Desk, frames: Records) -> Records:
    """Play each flick in its own position, in place, and say which were legal."""
    legal = np.empty(len(flicks), np.bool_)
    for number in range(len(flicks)):
        legal[number] = play_flick(positions[number], flicks[number], desk, frames)
    return legal
