"""The construction toy that Card Soccer is built from: rods, connectors and figures, with depth.

The browser draws the same parts. After a change here, write them out again:

    python -m paperpitch.game.cards.drawing > src/paperpitch/game/cards/static/toy.svg
"""

from collections.abc import Iterable
from itertools import pairwise

from paperpitch.drawing import paper
from paperpitch.drawing.paper import Point
from paperpitch.game.cards.rules.board import COLUMNS, NET_ROWS, ROWS

BOX = (-180, -412, 360, 434)
_SPACE_WIDTH, _SPACE_LENGTH, _RECESSION = 47, 46, 0.022
"""The nearest space's size, and how much further away each row is. `stage.js` has them too."""
_FLOOR, _CROSSBAR = -7, 30
"""Heights, from the lattice."""

# Each plastic has a colour, a shade and a highlight.
_BLUE = ("#3f7fd9", "#1f4a8f", "#b5d3ff")
_RED = ("#e0463a", "#8f221b", "#ffb9b0")
_YELLOW = ("#f7c52e", "#a87a08", "#fff0b0")
_GREY = ("#aab2bb", "#5e6670", "#eef1f4")
TEAMS = (("#23262d", "#000000", "#ffffff"), ("#ffffff", "#3a3f4a", "#23262d"))
"""Each seat's colour, outline and numbers."""

Spot = tuple[float, float, float]
"""Across and along the board in spaces, from the near left corner, and a height."""


def scale_at(along: float) -> float:
    return 1 / (1 + _RECESSION * along)


def projected(across: float, along: float, height: float = 0) -> Point:
    scale = scale_at(along)
    x, y = (across - COLUMNS / 2) * _SPACE_WIDTH, -along * _SPACE_LENGTH - height
    return round(x * scale, 1), round(y * scale, 1)


def parts() -> str:
    """Definitions for `<use>`: the board, the ball, and each seat's player and goalie."""
    named = {"connector": _connector(), "board": _board(), "ball": _ball()}
    for seat in range(2):
        named[f"player-{seat}"] = _figure(seat, "M-13-12L-7-20H7L13-12")
        named[f"goalie-{seat}"] = _figure(seat, "M-19-29L-9-19H9L19-29", gloves=True)
    groups = "\n".join(f'<g id="toy-{name}">{markup}</g>' for name, markup in named.items())
    return f"<defs>\n{groups}\n</defs>"


def _board() -> str:
    crossings = [
        [(across, along, 0) for across in range(COLUMNS + 1)] for along in range(ROWS, -1, -1)
    ]
    lines = [*crossings, *zip(*crossings, strict=True)]
    shadows = [[(x + 0.06, y, _FLOOR) for x, y, _ in (line[0], line[-1])] for line in lines]
    markup = [*_floor(), _stroke(shadows, "#12401c", 4, 'opacity=".22"')]
    markup.append(_rods([[(x, 0, _FLOOR - 3), (x, 0, 0)] for x in range(COLUMNS + 1)], _GREY, 4))
    markup.append(_rods(zip(crossings[0], crossings[-1], strict=True), _BLUE, 2.6))
    for line in crossings:
        marked = line[0][1] in (1, ROWS // 2, ROWS - 1)
        markup.append(_rods([(line[0], line[-1])], _RED if marked else _BLUE, 2.6 + marked))
    markup += [_joint(spot) for line in crossings for spot in line]
    return "".join([*markup, _net(ROWS - 1, ROWS, _CROSSBAR), _net(1, 0, _CROSSBAR / 3)])


def _floor() -> list[str]:
    """A sheet of green card under the lattice, mown in stripes."""
    margin = 0.17
    near, far = (-margin, -margin), (COLUMNS + margin, ROWS + margin)
    tiles = [_tile(near, far, _FLOOR - 4, "#00000055"), _tile(near, far, _FLOOR, "#74b566")]
    for row in range(ROWS):
        colour = "#e3edd9" if row in NET_ROWS else ("#a5d694", "#96cc85")[row % 2]
        tiles.append(_tile((0, row + 0.12), (COLUMNS, row + 1.12), _FLOOR, colour))
    return tiles


def _net(mouth: float, back: float, height: float) -> str:
    """A frame of red rods, strung with thread. The near one is low, so as to hide nobody."""
    rim = [(0, mouth, 0), (0, back, height), (COLUMNS, back, height), (COLUMNS, mouth, 0)]
    threads: list[list[Spot]] = [
        [(third / 3, mouth, 0), (third / 3, back, 0), (third / 3, back, height)]
        for third in range(3 * COLUMNS + 1)
    ]
    for share in (1 / 3, 2 / 3):
        for along, up in ((back, share * height), (mouth + share * (back - mouth), 0)):
            threads.append([(0, along, up), (COLUMNS, along, up)])
    posts = [[(x, back, 0), (x, back, height)] for x in (0, COLUMNS)]
    joints = "".join(_joint(post[1]) for post in posts)
    mesh = _stroke(threads, "#6b7280", 0.7, 'opacity=".5"')
    return mesh + _rods([*posts, *pairwise(rim)], _RED, 3.6) + joints


def _tile(near: Point, far: Point, height: float, colour: str) -> str:
    corners = [near, (far[0], near[1]), far, (near[0], far[1])]
    return f'<path d="{_path([[(*corner, height) for corner in corners]])}Z" fill="{colour}"/>'


def _path(lines: Iterable[Iterable[Spot]]) -> str:
    return "".join(
        "M" + "L".join("{:g} {:g}".format(*projected(*spot)) for spot in line) for line in lines
    )


def _stroke(lines: Iterable[Iterable[Spot]], colour: str, width: float, more: str = "") -> str:
    return _traced(_path(lines), colour, width, more)


def _traced(path: str, colour: str, width: float, more: str = "") -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"'
        f' stroke-linecap="round" stroke-linejoin="round" {more}/>'
    )


def _rods(lines: Iterable[Iterable[Spot]], plastic: tuple[str, str, str], width: float) -> str:
    path, (colour, shade, highlight) = _path(lines), plastic
    return (
        _traced(path, shade, width, 'transform="translate(.4 .9)"')
        + _traced(path, colour, width)
        + _traced(path, highlight, width / 4, 'transform="translate(-.4 -.5)"')
    )


def _joint(spot: Spot) -> str:
    return used("connector", projected(*spot), scale_at(spot[1]))


def used(part: str, at: Point, scale: float) -> str:
    return f'<use href="#toy-{part}" transform="translate({at[0]:g} {at[1]:g})scale({scale:.2f})"/>'


def _connector() -> str:
    """A hub with eight jaws, which are the dashes of a thick ring."""
    jaws = 'stroke-dasharray="2.2 .942" stroke-dashoffset="1.1"'
    ring = f'<circle r="4" fill="none" stroke-width="3.4" {jaws}'
    colour, shade, highlight = _YELLOW
    return (
        f'<g transform="scale(1 .85)">{ring} cy="1.7" stroke="{shade}"/>{ring} stroke="{colour}"/>'
        f'<circle r="2.1" fill="{shade}" stroke="{highlight}" stroke-width="1.5"/></g>'
    )


def _figure(seat: int, arms: str, gloves: bool = False) -> str:
    """A figure that stands at the origin. The seats' heads and bodies differ in shape as well."""
    colour, outline, _ = TEAMS[seat]
    paint = f'fill="{colour}" stroke="{outline}" stroke-width="1.2"'
    limbs = arms + "M-5 0L-3-9M5 0L3-9"
    head, body = ((5.5, 9.5), (1.5, 3))[seat]
    hands = (f'<circle cx="{x}" cy="-29" r="3.8" fill="{_RED[0]}"/>' for x in (-19, 19) if gloves)
    return (
        '<ellipse cx="2" cy="1.5" rx="13" ry="5" fill="#0b2a12" opacity=".35"/>'
        + _traced(limbs, outline, 4.6)
        + _traced(limbs, colour, 2.6)
        + "".join(hands)
        + f'<rect x="-5.5" y="-35" width="11" height="11" rx="{head}" {paint}/>'
        + f'<rect x="-9.5" y="-25" width="19" height="19" rx="{body}" {paint}/>'
        + f'<circle cy="-29.8" r="1.7" fill="{_GREY[0]}"/>'
    )


def _ball() -> str:
    return (
        '<circle r="7.5" fill="#ff7a1a" stroke="#6b2b00" stroke-width="1.2"/>'
        '<path d="M0-3.4L3.2-1L2 2.8H-2L-3.2-1ZM0-3.4V-7.3M3.2-1L7-2.3M2 2.8L4.3 6M-2 2.8L-4.3 6'
        'M-3.2-1L-7-2.3" fill="#6b2b00" stroke="#6b2b00"/>'
        '<circle cx="-3" cy="-4" r="1.6" fill="#fff" opacity=".7"/>'
    )


def sprite_sheet() -> str:
    return paper.document(BOX, 1, [parts()])
