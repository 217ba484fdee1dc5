"""The look that the pictures share: ballpoint on squared paper."""

from collections.abc import Iterable

PAPER = "#fdfcf5"
GRID = "#c9dcec"
PENCIL = "#3a3f4a"
INKS = ("#1d4fb8", "#c8322b")
"""Each seat's ballpoint."""

Point = tuple[float, float]


def document(box: tuple[float, float, float, float], scale: float, parts: Iterable[str]) -> str:
    """An SVG document that shows `box` (left, top, width, height) at `scale` pixels a unit."""
    left, top, width, height = box
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:g} {top:g} {width:g} {height:g}"'
        f' width="{width * scale:.0f}" height="{height * scale:.0f}">{"".join(parts)}</svg>'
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
