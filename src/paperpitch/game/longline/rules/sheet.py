"""What has been drawn on a sheet of paper."""

from collections.abc import Iterable
from typing import NamedTuple

from paperpitch.game.longline.rules.pitch import OFFSETS, Pitch, dot_at, point_of
from paperpitch.rules import pencil


class Stroke(NamedTuple):
    """A line or a kick as it lies on the paper."""

    seat: int | None
    """None for a line that was set up, and not played."""
    start: int
    spans: str
    """A compass digit for each span, so a kick's bounce shows in it."""
    kick: bool

    @property
    def dots(self) -> list[int]:
        dots = [self.start]
        for digit in self.spans:
            dots.append(dots[-1] + OFFSETS[int(digit)])
        return dots


class Sheet(NamedTuple):
    used: int
    """A bit for each used dot."""
    crossed: int
    """A bit for each cell with a diagonal in it."""
    strokes: tuple[Stroke, ...]

    @classmethod
    def fresh(cls, pitch: Pitch) -> "Sheet":
        return cls(1 << pitch.centre, 0, ())

    @property
    def spans(self) -> set[pencil.Span]:
        each = (pencil.spans_along(point_of(one.start), one.spans) for one in self.strokes)
        return {span for spans in each for span in spans}

    def is_used(self, dot: int) -> bool:
        return bool(self.used >> dot & 1)

    def with_stroke(self, pitch: Pitch, stroke: Stroke) -> "Sheet":
        """Rule 9: nothing beyond a gate line counts as used or blocks."""
        used, crossed, dot = self.used, self.crossed, stroke.start
        for direction in map(int, stroke.spans):
            end = dot + OFFSETS[direction]
            if end not in pitch.nets:
                used |= 1 << end
                crossed |= cell_crossed(dot, direction)
            dot = end
        return Sheet(used, crossed, (*self.strokes, stroke))


def runs_of(pitch: Pitch, spans: Iterable[pencil.Span]) -> list[pencil.Run]:
    """Each starts on a dot that an earlier one has reached. The same spans give the same runs."""
    exits, reached, runs = pencil.exits_of(spans), [point_of(pitch.centre)], []
    for start in reached:
        while exits[start]:
            point, digits = start, ""
            while exits[point]:
                digit, point = pencil.take_exit(exits, point)
                digits += digit
                if dot_at(*point) in pitch.nets:
                    break
                reached.append(point)
            runs.append((start, digits))
    pencil.check_all_taken(exits)
    return runs


def cell_crossed(dot: int, direction: int) -> int:
    """The bit of the cell that a span cuts through, or 0 if it is no diagonal.

    The two ends of either diagonal of a cell add up to the same number, which names the cell.
    """
    return 1 << 2 * dot + OFFSETS[direction] if direction % 2 else 0
