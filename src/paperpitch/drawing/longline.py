"""A Long Line position as SVG. A unit is a cell, and y is negated to put north at the top."""

from collections.abc import Iterator

from paperpitch.drawing import paper
from paperpitch.rules.compass import STEPS
from paperpitch.rules.contract import SEATS, View

# Seat 1's line is dashed, so that the sides differ by more than colour.
_DASHES = ("none", "0.3 0.22")
_LINE_WIDTH, _KICK_WIDTH = 0.13, 0.2


def svg(view: View) -> str:
    width, height = view["width"], view["height"]
    sheet = (-1, -height - 2, width + 2, height + 4)
    x, y = view["ball"]
    parts = [paper.squared_paper(*sheet), *_outline(view), *_strokes(view)]
    parts.append(paper.ball((x, -y), 0.3))
    return paper.document(sheet, min(32, 720 / (height + 4)), parts)


def _outline(view: View) -> Iterator[str]:
    """The two touchlines from post to post, and the posts in their defender's ink."""
    width, top = view["width"], -view["height"]
    posts = ((width - view["gate"]) // 2, (width + view["gate"]) // 2)
    for post, side in zip(posts, (0, width), strict=True):
        yield paper.line([(post, 0), (side, 0), (side, top), (post, top)], paper.PENCIL, 0.14)
        for seat, y in zip(SEATS, (0, top), strict=True):
            yield f'<circle cx="{post}" cy="{y}" r="0.28" fill="{paper.INKS[seat]}"/>'


def _strokes(view: View) -> Iterator[str]:
    """Each line and kick, with a blot where it ended."""
    for run in view["sheet"].split("/"):
        x, y = view["width"] // 2, -view["height"] // 2
        for word in run.split():
            points = [(x, y)]
            for digit in word[1:]:
                dx, dy = STEPS[int(digit)]
                x, y = x + dx, y - dy
                points.append((x, y))
            seat = "ab".index(word[0].lower())
            width = _KICK_WIDTH if word[0].isupper() else _LINE_WIDTH
            yield paper.line(points, paper.INKS[seat], width, _DASHES[seat])
            yield f'<circle cx="{x}" cy="{y}" r="0.15" fill="{paper.INKS[seat]}"/>'
