"""The look that the pictures share: ballpoint on squared paper."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import NamedTuple, Self
from xml.etree import ElementTree

PAPER = "#fdfcf5"
GRID = "#c9dcec"
PENCIL = "#3a3f4a"
MARKER = "#ffe97a"
INKS = ("#1d4fb8", "#c8322b")
"""Each seat's ballpoint."""

HAND = "Patrick Hand"
HAND_FILE = Path(__file__).parent / "fonts" / "patrick-hand.ttf"

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, svg: str) -> Self:
        """What a document shows, in its own units."""
        return cls(*map(float, ElementTree.fromstring(svg).attrib["viewBox"].split()))

    def fitted(self, room: "Box") -> "Box":
        """The largest box of this shape in the middle of `room`."""
        scale = min(room.width / self.width, room.height / self.height)
        width, height = self.width * scale, self.height * scale
        left, top = room.left + (room.width - width) / 2, room.top + (room.height - height) / 2
        return Box(left, top, width, height)


def document(box: tuple[float, float, float, float], scale: float, parts: Iterable[str]) -> str:
    """An SVG document that shows `box` (left, top, width, height) at `scale` pixels a unit."""
    left, top, width, height = box
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:g} {top:g} {width:g} {height:g}"'
        f' width="{width * scale:.0f}" height="{height * scale:.0f}">{"".join(parts)}</svg>'
    )


def placed(svg: str, at: Box) -> str:
    """One document as a part of another."""
    shown = Box.of(svg)
    content = svg.partition(">")[2].removesuffix("</svg>")
    shift = f"translate({at.left:g} {at.top:g})scale({at.width / shown.width:g})"
    return f'<g transform="{shift}translate({-shown.left:g} {-shown.top:g})">{content}</g>'


def writing(text: str, at: Point, size: float, colour: str, anchor: str = "start") -> str:
    return (
        f'<text x="{at[0]:g}" y="{at[1]:g}" font-family="{HAND}" font-size="{size:g}"'
        f' fill="{colour}" text-anchor="{anchor}">{escape(text)}</text>'
    )


def squared_paper(left: int, top: int, width: int, height: int) -> str:
    down = "".join(f"M{x} {top}v{height}" for x in range(left, left + width + 1))
    across = "".join(f"M{left} {y}h{width}" for y in range(top, top + height + 1))
    return (
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>'
        f'<path d="{down}{across}" stroke="{GRID}" stroke-width="0.03"/>'
    )


def line(points: Iterable[Point], colour: str, width: float, dashes: str = "none") -> str:
    joined = " ".join(f"{x:g},{y:g}" for x, y in points)
    return (
        f'<polyline points="{joined}" fill="none" stroke="{colour}" stroke-width="{width:g}"'
        f' stroke-dasharray="{dashes}" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def ball(centre: Point, radius: float) -> str:
    return (
        f'<circle cx="{centre[0]:g}" cy="{centre[1]:g}" r="{radius:g}" fill="#fff"'
        f' stroke="{PENCIL}" stroke-width="{radius / 3:g}"/>'
    )
