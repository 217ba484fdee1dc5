"""A Long Line position as SVG. A unit is a cell, and y is negated to put north at the top."""

from collections.abc import Iterable, Iterator

from paperpitch.drawing import paper
from paperpitch.rules.compass import STEPS
from paperpitch.rules.contract import SEATS, Move, State, View

# Seat 1's line is dashed, so that the sides differ by more than colour.
_DASHES = ("none", "0.3 0.22")
_LINE_WIDTH, _KICK_WIDTH = 0.13, 0.2
_PAGE_SECONDS = 1.5


def svg(view: View, since: View | None = None) -> str:
    width, height = view["width"], view["height"]
    sheet = (-1, -height - 2, width + 2, height + 4)
    x, y = view["ball"]
    strokes = list(_strokes(view))
    new = strokes[len(list(_strokes(since))) :] if since else []
    parts = [paper.squared_paper(*sheet)]
    parts += [paper.line(points, paper.MARKER, 0.6) for _, points in new]
    parts += [*_outline(view), *(_inked(*stroke) for stroke in strokes)]
    parts.append(paper.ball((x, -y), 0.3))
    return paper.document(sheet, min(32, 720 / (height + 4)), parts)


def under_way(before: State, move: Move) -> Iterable[tuple[View, float]]:
    """A goal or a dead ball turns the page, so the line that did it is shown on the old one."""
    old, new = before.view(), before.restore(move).view()
    if new["sheet"]:
        return []
    last = new["last"]
    letter = ("AB" if last["kick"] else "ab")[last["seat"]]
    # In a position that was set up, the ball need not be where the last stroke ended.
    start = "{},{}".format(*last["start"])
    ended = old | {"sheet": f"{old['sheet']} {start} {letter}{last['spans']}"}
    *_, (_, points) = _strokes(ended)
    return [(ended | {"ball": [points[-1][0], -points[-1][1]]}, _PAGE_SECONDS)]


def _outline(view: View) -> Iterator[str]:
    """The two touchlines from post to post, and the posts in their defender's ink."""
    width, top = view["width"], -view["height"]
    posts = ((width - view["gate"]) // 2, (width + view["gate"]) // 2)
    for post, side in zip(posts, (0, width), strict=True):
        yield paper.line([(post, 0), (side, 0), (side, top), (post, top)], paper.PENCIL, 0.14)
        for seat, y in zip(SEATS, (0, top), strict=True):
            yield f'<circle cx="{post}" cy="{y}" r="0.28" fill="{paper.INKS[seat]}"/>'


def _strokes(view: View) -> Iterator[tuple[str, list[paper.Point]]]:
    """Each line and kick: its letter in the view, and its dots."""
    x, y = centre = view["width"] // 2, -view["height"] // 2
    for word in view["sheet"].split():
        if word == "/":
            x, y = centre
        elif "," in word:
            east, north = word.split(",")
            x, y = int(east), -int(north)
        else:
            points: list[paper.Point] = [(x, y)]
            for digit in word[1:]:
                dx, dy = STEPS[int(digit)]
                x, y = x + dx, y - dy
                points.append((x, y))
            yield word[0], points


def _inked(letter: str, points: list[paper.Point]) -> str:
    """With a blot where it ended."""
    if letter == "c":
        return paper.line(points, paper.PENCIL, _LINE_WIDTH)
    seat, (x, y) = "ab".index(letter.lower()), points[-1]
    width = _KICK_WIDTH if letter.isupper() else _LINE_WIDTH
    line = paper.line(points, paper.INKS[seat], width, _DASHES[seat])
    return f'{line}<circle cx="{x}" cy="{y}" r="0.15" fill="{paper.INKS[seat]}"/>'
