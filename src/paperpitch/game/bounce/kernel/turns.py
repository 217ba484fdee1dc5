"""The distinct whole turns that end on a fresh dot, one at a time.

A position can have millions, so a caller takes as many as it wants. The walk goes depth first in
random directions and keeps starting again from the ball, which makes any first few a broad sample.
It remembers the positions that it has finished with, so step orders that reach the same one are
merged, and it knows when nothing is left.
"""

import numpy as np

from paperpitch.game.bounce.kernel.board import FRESH, MAX_STEPS, defender, segment_key, toggle
from paperpitch.jit.machine import Record, inner, kernel, lowest_bit, scramble, wide

MAX_TURNS = 1 << 16
_SLOTS_A_TURN = 16
_TURNS_BETWEEN_RESTARTS = 4

WALK = np.dtype(
    [
        ("length", np.int64),  # steps of `path` that are on the board
        ("found", np.int64),
        ("complete", np.bool_),  # every turn has been found
        ("dice", np.int64),
        ("slot_mask", np.int64),
        ("room", np.int64),  # how many more positions may be remembered
        ("path", np.uint8, MAX_STEPS),
        ("untried", np.uint8, MAX_STEPS),  # the directions left at each point of the path
        ("finished", np.int64, _SLOTS_A_TURN * MAX_TURNS),  # an open hash set of board keys
    ],
    align=True,
)


@kernel
def begin(walk: Record, board: Record, turns: int) -> None:
    """Start a walk with room for about so many turns, which is at most `MAX_TURNS`."""
    slots = 64
    while slots < _SLOTS_A_TURN * turns:
        slots *= 2
    for slot in range(slots):
        walk.finished[slot] = 0
    walk.slot_mask, walk.room = slots - 1, slots // 2
    walk.length = walk.found = 0
    walk.complete = False
    walk.untried[0] = board.exits[board.ball]


@kernel
def next_turn(walk: Record, board: Record) -> bool:
    """Put a new turn on the board and in `path`; false if there is none, or no room to go on.

    `board.mover` is left as it is.
    """
    if walk.found % _TURNS_BETWEEN_RESTARTS == 0:
        take_back(walk, board)
        walk.untried[0] = board.exits[board.ball]
    elif walk.length:
        _retreat(walk, board)
    while walk.room > 0:
        if walk.untried[walk.length]:
            if _advance(walk, board):
                finish_with(walk, board.key)
                walk.found += 1
                return True
        elif walk.length:
            finish_with(walk, board.key)
            _retreat(walk, board)
        else:
            walk.complete = True
            break
    return False


@kernel
def take_back(walk: Record, board: Record) -> None:
    """Erase whatever the walk has on the board."""
    while walk.length:
        _retreat(walk, board)


@inner
def is_finished(walk: Record, key: int) -> bool:
    return walk.finished[_slot(walk, key)] != 0  # type: ignore[no-any-return]


@inner
def finish_with(walk: Record, key: int) -> None:
    """Never offer, or pass through, the position with this key again."""
    walk.finished[_slot(walk, key)] = key
    walk.room -= 1


@inner
def _slot(walk: Record, key: int) -> int:
    slot: int = key & walk.slot_mask
    while walk.finished[slot] != 0 and walk.finished[slot] != key:
        slot = (slot + 1) & walk.slot_mask
    return slot


@inner
def _advance(walk: Record, board: Record) -> bool:
    """Try one untried direction, and tell whether it ended the turn."""
    untried = wide(walk.untried[walk.length])
    walk.dice += 1
    first = scramble(walk.dice) & 7
    direction = (lowest_bit((untried | untried << 8) >> first) + first) & 7
    walk.untried[walk.length] = untried ^ (1 << direction)
    dot = board.ball + board.offsets[direction]
    exits = wide(board.exits[dot])
    if exits & (exits - 1) == 0 or defender(board, dot) >= 0:
        return False
    if is_finished(walk, board.key ^ segment_key(board.ball, dot)):
        return False
    toggle(board, direction)
    walk.path[walk.length] = direction
    walk.length += 1
    walk.untried[walk.length] = board.exits[dot]
    return bool(exits == FRESH)


@inner
def _retreat(walk: Record, board: Record) -> None:
    walk.length -= 1
    toggle(board, walk.path[walk.length] ^ 4)
