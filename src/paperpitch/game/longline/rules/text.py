"""A Long Line position as text, north at the top."""

from itertools import pairwise

from paperpitch.game.longline.rules.pitch import Pitch, point_of
from paperpitch.game.longline.rules.sheet import Sheet

_MARKS = "|/-\\"
"""For compass directions 0 to 3, and again for their opposites."""


def as_text(pitch: Pitch, sheet: Sheet, ball: int) -> str:
    """Dots stand two columns and two rows apart, so that the usual pitch fits a terminal."""
    rows = [[" "] * (2 * pitch.width + 1) for _ in range(2 * pitch.height + 5)]
    for row in rows[2:-2:2]:
        row[::2] = "." * (pitch.width + 1)

    def mark(first: int, second: int, sign: str) -> None:
        """Write halfway between two dots."""
        (x1, y1), (x2, y2) = point_of(first), point_of(second)
        row = rows[2 * (pitch.height + 1) - y1 - y2]
        row[x1 + x2] = "X" if {row[x1 + x2], sign} in ({"/", "\\"}, {"X", sign}) else sign

    for stroke in sheet.strokes:
        for digit, (start, end) in zip(stroke.spans, pairwise(stroke.dots), strict=True):
            mark(start, end, _MARKS[int(digit) % 4])
            mark(start, start, "+")
    for dot in pitch.boundary:
        mark(dot, dot, "@" if dot in pitch.posts else "#")
    mark(ball, ball, "O")
    return "\n".join("".join(row).rstrip() for row in rows).strip("\n")
