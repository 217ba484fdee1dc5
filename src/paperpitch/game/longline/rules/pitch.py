"""The dots of a Long Line pitch, and the options that say how the ball moves among them."""

from functools import lru_cache

from paperpitch.i18n.message import Message
from paperpitch.rules.compass import STEPS
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import Options

LARGEST = 60
"""The most cells along a side."""
ROW = 64
"""Dots are numbered row by row, with this many to a row on every pitch."""
OFFSETS = tuple(dx + dy * ROW for dx, dy in STEPS)
"""What a span in each direction adds to a dot's number."""

Point = tuple[int, int]


def dot_at(x: int, y: int) -> int:
    """The row beyond the south gate, y = -1, is the first."""
    return (y + 1) * ROW + x


def point_of(dot: int) -> Point:
    return dot % ROW, dot // ROW - 1


class Pitch:
    """Rule 1. x runs from 0 to `width` and y from 0 to `height`."""

    def __init__(self, options: Options) -> None:
        self.width = width = int(options["width"])
        self.height = height = int(options["height"])
        self.gate = gate = int(options["gate"])
        self.spans = int(options["spans"])
        self.penalty = int(options["penalty"])
        self.post_bounce = bool(options["post_bounce"])
        self._check_proportions()
        self.directions = range(0, 8, 1 if self.spans == 3 else 2)
        """Those that a line may take."""
        self.centre = dot_at(width // 2, height // 2)
        west, east = (width - gate) // 2, (width + gate) // 2
        self.posts = {dot_at(x, y) for x in (west, east) for y in (0, height)}
        self.boundary = {dot_at(x, y) for x in (0, width) for y in range(height + 1)} | {
            dot_at(x, y) for x in range(width) if not west < x < east for y in (0, height)
        }
        self.nets = {
            dot_at(x, y): defender
            for defender, y in enumerate((-1, height + 1))
            for x in range(west, east + 1)
        }
        """The dots on which a span across a gate ends, each with the seat that defends it."""

    def _check_proportions(self) -> None:
        if self.width > self.height:
            raise InvalidOptions(
                Message(
                    "width must be no more than the height of {height}, not {width}",
                    height=self.height,
                    width=self.width,
                )
            )
        if self.gate > self.width - 2:
            raise InvalidOptions(
                Message(
                    "gate must be at most {most} on a pitch {width} wide, not {gate}",
                    most=self.width - 2,
                    width=self.width,
                    gate=self.gate,
                )
            )


@lru_cache(maxsize=32)
def pitch_of(options: Options) -> Pitch:
    return Pitch(options)
