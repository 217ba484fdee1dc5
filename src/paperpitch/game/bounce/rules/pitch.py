"""The dots and segments of a Paper Soccer pitch, numbered once for each size."""

from functools import lru_cache
from typing import NamedTuple

from paperpitch.rules.compass import DIGITS, STEPS

Point = tuple[int, int]


class Exit(NamedTuple):
    dot: int
    segment: int
    """The segment's bit in a set of segments."""


class Pitch:
    """x runs from 0 to `width` and y from 0 to `height`; the nets lie one row beyond each end."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.points = [
            (x, y)
            for y in range(-1, height + 2)
            for x in range(width + 1)
            if 0 <= y <= height or self._off_centre(x) <= 1
        ]
        self.dots = {point: dot for dot, point in enumerate(self.points)}
        self.centre = self.dots[width // 2, height // 2]
        self.border = [self._is_border(point) for point in self.points]
        self.defender = [{-1: 0, height + 1: 1}.get(y) for _, y in self.points]
        """For each dot, the seat in whose net it lies, if any."""
        self.segments: list[tuple[int, int]] = []
        self.exits: list[dict[str, Exit]] = [{} for _ in self.points]
        """For each dot, by compass digit, the segments that may ever be drawn from it."""
        self._number_segments()
        self.around = [sum(way.segment for way in ways.values()) for ways in self.exits]

    def _off_centre(self, x: int) -> int:
        return abs(x - self.width // 2)

    def _is_border(self, point: Point) -> bool:
        x, y = point
        return x in (0, self.width) or (y in (0, self.height) and self._off_centre(x) >= 1)

    def _is_playable(self, start: Point, end: Point) -> bool:
        """A segment is playable when its midpoint lies strictly inside the outline."""
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        on_field = 0 < x < self.width and 0 < y < self.height
        in_goal = abs(x - self.width // 2) < 1 and -1 < y < self.height + 1
        return on_field or in_goal

    def _number_segments(self) -> None:
        bits: dict[tuple[int, int], int] = {}
        for dot, (x, y) in enumerate(self.points):
            for digit, (dx, dy) in zip(DIGITS, STEPS, strict=True):
                end = (x + dx, y + dy)
                if end in self.dots and self._is_playable((x, y), end):
                    other = self.dots[end]
                    ends = (min(dot, other), max(dot, other))
                    if ends not in bits:
                        bits[ends] = 1 << len(bits)
                    self.exits[dot][digit] = Exit(other, bits[ends])
        self.segments += bits


@lru_cache(maxsize=16)
def pitch_of(width: int, height: int) -> Pitch:
    return Pitch(width, height)
