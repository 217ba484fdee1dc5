"""A Paper Soccer position as text, north at the top."""

from paperpitch.game.bounce.rules.pitch import Pitch, Point

_STROKES = {(1, 0): "-", (0, 1): "|", (1, 1): "/", (-1, 1): "\\"}


def as_text(pitch: Pitch, drawn: int, ball: int) -> str:
    """Dots stand four columns and two rows apart, which looks square in a terminal."""
    rows = [[" "] * (4 * pitch.width + 1) for _ in range(2 * pitch.height + 5)]

    def place(point: Point) -> tuple[int, int]:
        return 2 * (pitch.height + 1 - point[1]), 4 * point[0]

    for dot, point in enumerate(pitch.points):
        row, column = place(point)
        on_outline = pitch.border[dot] or pitch.defender[dot] is not None
        rows[row][column] = "O" if dot == ball else "#" if on_outline else "."
    for number, ends in enumerate(pitch.segments):
        if drawn >> number & 1:
            start, end = (pitch.points[dot] for dot in ends)
            stroke = _STROKES[end[0] - start[0], end[1] - start[1]]
            row, column = ((a + b) // 2 for a, b in zip(place(start), place(end), strict=True))
            if stroke == "-":
                rows[row][column - 1 : column + 2] = "---"
            else:
                rows[row][column] = stroke if rows[row][column] == " " else "X"
    return "\n".join("".join(row).rstrip() for row in rows)
