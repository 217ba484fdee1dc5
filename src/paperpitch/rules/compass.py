"""The compass digits of the line games: 0 is north, and they run clockwise. North is +y."""

DIGITS = "01234567"
STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))

_MIRRORED = str.maketrans(DIGITS, "07654321")


def mirrored(move: str) -> str:
    """The move with east and west exchanged."""
    return move.translate(_MIRRORED)
