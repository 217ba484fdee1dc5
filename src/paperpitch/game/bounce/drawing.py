"""A Paper Soccer position as SVG. A unit is a cell, and y is negated to put north at the top."""

from collections.abc import Iterator

from paperpitch.drawing import paper
from paperpitch.rules.compass import STEPS
from paperpitch.rules.contract import SEATS, Move, State, View

# Seat 1's line is dashed, so that the sides differ by more than colour.
_DASHES = ("none", "0.2 0.13")
_STEP_SECONDS = 0.15


def svg(view: View, since: View | None = None) -> str:
    width, height = view["width"], view["height"]
    sheet = (-1, -height - 2, width + 2, height + 4)
    old_turns = len((since or view)["path"].split())
    highlights, lines = [], []
    x, y = width // 2, -height // 2
    for number, turn in enumerate(view["path"].split()):
        points = [(x, y)]
        for digit in turn:
            dx, dy = STEPS[int(digit)]
            x, y = x + dx, y - dy
            points.append((x, y))
        lines.append(paper.line(points, paper.INKS[number % 2], 0.08, _DASHES[number % 2]))
        if number >= old_turns:
            highlights.append(paper.line(points, paper.MARKER, 0.4))
    parts = [paper.squared_paper(*sheet), *highlights, *_outline(width, height), *lines]
    parts.append(paper.ball((x, y), 0.18))
    return paper.document(sheet, min(32, 720 / (height + 4)), parts)


def under_way(before: State, move: Move) -> Iterator[tuple[View, float]]:
    for digit in move.text[:-1]:
        before = before.play(digit)
        yield before.view(), _STEP_SECONDS


def _outline(width: int, height: int) -> list[str]:
    """The two touchlines from post to post, and each net in its defender's ink."""
    west, east = width // 2 - 1, width // 2 + 1
    lines = [
        paper.line([(post, 0), (side, 0), (side, -height), (post, -height)], paper.PENCIL, 0.1)
        for post, side in ((west, 0), (east, width))
    ]
    for seat, (mouth, back) in zip(SEATS, ((0, 1), (-height, -height - 1)), strict=True):
        net = [(west, mouth), (west, back), (east, back), (east, mouth)]
        lines.append(paper.line(net, paper.INKS[seat], 0.12))
    return lines
