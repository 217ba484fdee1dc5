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
    old_steps = len((since or view)["path"].replace(" ", ""))
    highlights, lines = [], []
    points = [(width // 2, -height // 2)]
    given = view["given"]
    for number, turn in enumerate(view["path"].split(" ")):
        first = max(len(points) - 1, given)
        for digit in turn:
            (x, y), (dx, dy) = points[-1], STEPS[int(digit)]
            points.append((x + dx, y - dy))
        if len(played := points[first:]) > 1:
            lines.append(paper.line(played, paper.INKS[number % 2], 0.08, _DASHES[number % 2]))
            if first >= old_steps:
                highlights.append(paper.line(played, paper.MARKER, 0.4))
    if given:
        lines.insert(0, paper.line(points[: given + 1], paper.PENCIL, 0.07))
    parts = [paper.squared_paper(*sheet), *highlights, *_outline(width, height), *lines]
    parts.append(paper.ball(points[-1], 0.18))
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
