"""A position's rows and a turn's slots, for either net."""

import numpy as np

from paperpitch.game.bounce.bots.features import any_pitch, standard
from paperpitch.game.bounce.bots.features.rows import UNDECIDED
from paperpitch.jit.machine import Record, inner, kernel

BY_DISTANCE, STANDARD, ANY_PITCH = range(3)
"""How a search judges positions."""

READER = np.dtype([("planes", *standard.PLANES), ("waves", any_pitch.WAVES)], align=True)


@kernel
def list_rows(reader: Record, judge: int, board: Record, view: int, listed: Record) -> int:
    """List every row, unless the mover's turn decides the game."""
    if judge == ANY_PITCH:
        return any_pitch.describe(board, view, reader.waves, listed)
    verdict = standard.describe(board, view, reader.planes, listed)
    if verdict == UNDECIDED:
        standard.add_planes(listed, reader.planes, view)
    return verdict


@inner
def segment_slot(judge: int, board: Record, view: int, dot: int, direction: int) -> int:
    if judge == ANY_PITCH:
        return any_pitch.segment_slot(board, view, dot, direction)
    return standard.segment_slot(view, dot, direction)


@inner
def end_slot(judge: int, board: Record, view: int, dot: int) -> int:
    if judge == ANY_PITCH:
        return any_pitch.end_slot(board, view, dot)
    return standard.end_slot(view, dot)
