"""A Paper Soccer position that is changed in place.

Dots are numbered row by row from the south, over a rectangle that includes both net rows.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.rules.pitch import pitch_of
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.jit.machine import Record, inner, kernel, new_record, scramble, wide
from paperpitch.rules.compass import STEPS

MAX_DOTS = 41 * 43
MAX_STEPS = 4 * MAX_DOTS

FRESH = 0xFF
"""The exits of a dot on which a step ends the turn. Border dots never have all eight."""
PLAYING = -1

BOARD = np.dtype(
    [
        ("key", np.int64),  # a hash of who began and of the segments, which settle ball and mover
        ("ball", np.int64),
        ("mover", np.int64),
        ("row", np.int64),  # dots in a row
        ("dots", np.int64),
        ("offsets", np.int64, 8),  # from a dot to its neighbour, by direction
        ("exits", np.uint8, MAX_DOTS),  # a bit for each direction that can still be drawn
    ],
    align=True,
)


@lru_cache(maxsize=16)
def empty_exits(width: int, height: int) -> NDArray[np.uint8]:
    pitch = pitch_of(width, height)
    exits = np.zeros((height + 3, width + 1), np.uint8)
    for (x, y), ways in zip(pitch.points, pitch.exits, strict=True):
        exits[y + 1, x] = sum(1 << int(digit) for digit in ways)
    return exits.ravel()


def board_of(state: BounceState) -> Record:
    width, height = state.pitch.width, state.pitch.height
    board = new_record(BOARD)
    lay_out(board, width + 1, (width + 1) * (height + 3))
    board["mover"] = first = int(state.path.startswith(" "))
    board["key"] = width << 48 | height << 32 | first
    board["ball"] = board["dots"] // 2
    board["exits"][: board["dots"]] = empty_exits(width, height)
    play_steps(board, np.frombuffer(state.path.replace(" ", "").encode(), np.uint8) - ord("0"))
    return board


def as_digits(directions: NDArray[np.uint8]) -> str:
    return (directions + ord("0")).tobytes().decode()


@kernel
def lay_out(board: Record, row: int, dots: int) -> None:
    board.row, board.dots = row, dots
    for direction, (across, up) in enumerate(STEPS):
        board.offsets[direction] = up * row + across


@inner
def segment_key(dot: int, other: int) -> int:
    return scramble(min(dot, other) * MAX_DOTS + max(dot, other))


@kernel
def toggle(board: Record, direction: int) -> None:
    """Move the ball along a segment, drawing it if it is free and erasing it if it is drawn."""
    start = board.ball
    end = start + board.offsets[direction]
    board.exits[start] ^= 1 << direction
    board.exits[end] ^= 1 << (direction ^ 4)
    board.key ^= segment_key(start, end)
    board.ball = end


@inner
def defender(board: Record, dot: int) -> int:
    """The seat in whose net the dot lies, or -1."""
    if dot < board.row:
        return 0
    return 1 if dot >= board.dots - board.row else -1


@kernel
def step(board: Record, direction: int) -> None:
    """Play one legal step, and pass the turn unless it bounces."""
    ends_turn = board.exits[board.ball + board.offsets[direction]] == FRESH
    toggle(board, direction)
    board.mover ^= ends_turn


@kernel
def winner(board: Record) -> int:
    """The seat that has won, or `PLAYING`."""
    net = defender(board, board.ball)
    if net >= 0:
        return 1 - net
    return 1 - board.mover if board.exits[board.ball] == 0 else PLAYING


@kernel
def play_steps(board: Record, directions: NDArray[np.uint8]) -> None:
    for direction in directions:
        step(board, wide(direction))
