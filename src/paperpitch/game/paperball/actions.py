"""Any ten numbers from -1 to 1 are a legal Paperball move, rounded as its text would be."""

import math
from typing import NamedTuple

import numpy as np

from paperpitch.envs.contract import Array
from paperpitch.game.paperball.kernel import (
    FLICK,
    POSITION,
    Position,
    first_body,
    play_arrangement,
    play_flick,
)
from paperpitch.game.paperball.physics.constants import LENGTH, WIDTH
from paperpitch.game.paperball.physics.desk import NO_FRAMES, Desk
from paperpitch.game.paperball.physics.simulation import on_grid
from paperpitch.game.paperball.rules.layout import FORMATIONS
from paperpitch.game.paperball.rules.moves import Arrangement, Flick, Formation, Swing
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.jit import compiled
from paperpitch.jit.machine import inner

SIZE = 10
_PIECE, _EAST, _NORTH, _POWER, _TOUCH, _SWING, _PIN_X, _PIN_Y, _HIT_X, _HIT_Y = range(SIZE)
_SWINGS_ABOVE = 0.5


class Scratch(NamedTuple):
    """Room to work in. Afterwards, `flicks` or `places` holds the move that was played."""

    flicks: Array
    places: Array
    trial: Array
    frames: Array


def scratch() -> Scratch:
    return Scratch(np.zeros(1, FLICK), np.zeros((SIZE // 2, 2)), np.zeros(1, POSITION), NO_FRAMES)


def mirror_signs() -> Array:
    """By phase, what exchanging left and right multiplies each number by."""
    signs = np.ones((len(Phase), SIZE), np.float32)
    signs[:, [_EAST, _TOUCH, _PIN_X, _HIT_X]] = -1
    signs[Phase.FORMATION], signs[Phase.ARRANGE] = 1, [-1, 1] * (SIZE // 2)
    return signs


def numbers_for(
    move: Formation | Flick | Swing | Arrangement, state: PaperballState, seat: int
) -> Array:
    numbers, facing = np.zeros(SIZE, np.float32), 1 - 2 * seat
    if isinstance(move, Formation):
        names = list(FORMATIONS[state.team_size])
        numbers[0] = (2 * names.index(move.name) + 1) / len(names) - 1
    elif isinstance(move, Arrangement):
        places = [move.places.get(n, pose[:2]) for n, pose in enumerate(state.pieces(seat))]
        numbers[: 2 * len(places)] = facing * (np.array(places) / (WIDTH, LENGTH) * 2 - 1).ravel()
    else:
        angle = math.radians(move.angle)
        numbers[_PIECE] = (2 * move.piece + 1) / state.team_size - 1
        numbers[_EAST], numbers[_NORTH] = facing * math.sin(angle), facing * math.cos(angle)
        numbers[_POWER] = (move.power - 1) / 99 * 2 - 1
        if isinstance(move, Swing):
            numbers[_SWING:] = 1, *(facing * part for part in (*move.pin, *move.hit))
        else:
            numbers[_TOUCH], numbers[_SWING] = move.touch, -1
    return numbers


@compiled(_nrt=False)
def choice(number: float, count: int) -> int:
    """Which of so many equal parts of the range the number lies in."""
    return min(int((np.float64(number) + 1) / 2 * count), count - 1)


@compiled
def play(position: Position, numbers: Array, scratch: Scratch, desk: Desk) -> None:
    """Arrange or flick, whichever is due. A swing that is not allowed is played as a flick."""
    if position.phase == Phase.ARRANGE:
        _arrange(position, numbers, scratch, desk)
        return
    flick = scratch.flicks[0]
    _aim(position, numbers, flick)
    if not play_flick(position, flick, desk, scratch.frames):
        flick.swing = False
        play_flick(position, flick, desk, scratch.frames)


@inner
def _thousandths(number: float) -> float:
    return round(np.float64(number) * 1000) / 1000


@inner
def _aim(position: Position, numbers: Array, flick: Position) -> None:
    facing = 1 - 2 * position.mover
    # Adding zero turns -0.0, which points south, into 0.0.
    angle = math.atan2(np.float64(numbers[_EAST]), np.float64(numbers[_NORTH]) + 0.0)
    flick.piece = choice(numbers[_PIECE], position.team_size)
    flick.angle = (round(math.degrees(angle) * 1000) + 180_000 * position.mover) % 360_000 / 1000
    flick.power = 1 + round((np.float64(numbers[_POWER]) + 1) / 2 * 99)
    flick.touch, flick.swing = _thousandths(numbers[_TOUCH]), numbers[_SWING] > _SWINGS_ABOVE
    flick.pin_x = facing * _thousandths(numbers[_PIN_X])
    flick.pin_y = facing * _thousandths(numbers[_PIN_Y])
    flick.hit_x = facing * _thousandths(numbers[_HIT_X])
    flick.hit_y = facing * _thousandths(numbers[_HIT_Y])


@compiled
def _arrange(position: Position, numbers: Array, scratch: Scratch, desk: Desk) -> None:
    """All at once if that is legal; else one by one, and a piece whose place is taken stays."""
    pieces, places = range(position.team_size), scratch.places
    for piece in pieces:
        _send(position, numbers, places, piece)
    if play_arrangement(position, places, desk):
        return
    for piece in pieces:
        _keep(position, places, piece)
    for piece in pieces:
        _send(position, numbers, places, piece)
        scratch.trial[0] = position
        if not play_arrangement(scratch.trial[0], places, desk):
            _keep(position, places, piece)
    play_arrangement(position, places, desk)


@inner
def _send(position: Position, numbers: Array, places: Array, piece: int) -> None:
    facing = 1.0 - 2 * position.mover
    places[piece, 0] = on_grid((facing * numbers[2 * piece] + 1) / 2 * WIDTH)
    places[piece, 1] = on_grid((facing * numbers[2 * piece + 1] + 1) / 2 * LENGTH)


@inner
def _keep(position: Position, places: Array, piece: int) -> None:
    pose = position.poses[first_body(position, position.mover) + piece]
    places[piece, 0], places[piece, 1] = pose.x, pose.y
