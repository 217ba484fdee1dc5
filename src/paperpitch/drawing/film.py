"""The frames of a game's film: what each one shows, and for how long."""

import math
from itertools import pairwise
from typing import NamedTuple

from paperpitch import registry
from paperpitch.records import Record
from paperpitch.rules.contract import State, View

MOST_FRAMES = 1200
"""It keeps a file small enough to send."""

_TURN_SECONDS, _END_SECONDS = 0.7, 4.0


class Frame(NamedTuple):
    view: View
    since: View | None
    turn: int
    seconds: float
    at_rest: bool = True


def frames_of(record: Record, last_turn: int) -> list[Frame]:
    under_way = getattr(registry.drawing(record.game), "under_way", lambda before, move: ())
    frames = [Frame(record.start.view(), None, record.start.turns, _TURN_SECONDS)]
    for move, (before, after) in zip(record.moves, pairwise(record.positions()), strict=True):
        if after.turns > last_turn:
            break
        if not after.sealed:
            since = before.view()
            for view, seconds in under_way(before, move):
                frames.append(Frame(view, since, after.turns, seconds, at_rest=False))
            frames.append(Frame(after.view(), since, after.turns, _TURN_SECONDS))
    return [*_thinned(frames[:-1]), frames[-1]._replace(seconds=_END_SECONDS)]


def _thinned(frames: list[Frame]) -> list[Frame]:
    """A long game loses some frames of its moves under way; a very long one, whole turns."""
    resting = [frame for frame in frames if frame.at_rest]
    spare = MOST_FRAMES - 1 - len(resting)
    if spare <= 0:
        return resting[:: math.ceil(len(resting) / (MOST_FRAMES - 1))]
    moving = [index for index, frame in enumerate(frames) if not frame.at_rest]
    stride = math.ceil(len(moving) / spare) or 1
    kept = set(moving[::stride])
    return [
        frame if frame.at_rest else frame._replace(seconds=frame.seconds * min(stride, 3))
        for index, frame in enumerate(frames)
        if frame.at_rest or index in kept
    ]


def position_after(record: Record, turn: int) -> State:
    """Turn 0 ends with the set-up moves, such as the toss."""
    return [state for state in record.positions() if state.turns <= turn][-1]
