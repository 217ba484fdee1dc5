"""A Phutball position as SVG. A unit is a cell, and y is negated to put north at the top."""

from string import ascii_lowercase
from typing import Any

from paperpitch_phutball.rules import STEPS, dots_by_name

PAPER, GRID, PENCIL, BLUE, RED = "#fdfcf5", "#c9dcec", "#3a3f4a", "#1d4fb8", "#c8322b"


def svg(view: dict[str, Any], since: dict[str, Any] | None = None) -> str:
    (width, height), (ball_x, ball_y) = view["size"], view["ball"]
    left, top, across, down = -1, -height - 1.4, width + 1.8, height + 2.8
    parts = [f'<rect x="{left}" y="{top}" width="{across}" height="{down}" fill="{PAPER}"/>']
    for x in range(width + 1):
        parts += [_line(f"M{x} 0V{-height}", GRID, 0.04), _label(ascii_lowercase[x], x, 0.7)]
    for y in range(height + 1):
        parts += [_line(f"M0 {-y}H{width}", GRID, 0.04), _label(str(y), -0.65, 0.12 - y)]
    parts += [_line(f"M0 0H{width}", BLUE, 0.1), _line(f"M0 {-height}H{width}", RED, 0.1)]
    parts += [f'<circle cx="{x}" cy="{-y}" r="0.3" fill="{PENCIL}"/>' for x, y in view["men"]]
    parts.append(
        f'<circle cx="{ball_x}" cy="{-ball_y}" r="0.3" fill="#fff" stroke="{PENCIL}"'
        ' stroke-width="0.08"/>'
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {across} {down}"'
        f' width="{40 * across:.0f}" height="{40 * down:.0f}">{"".join(parts + _taps(view))}</svg>'
    )


def _taps(view: dict[str, Any]) -> list[str]:
    """A tap on an empty dot picks it for a man. A tap on a man beside the ball picks that jump."""
    (ball_x, ball_y), taken = view["ball"], [view["ball"], *view["men"]]
    dots = dots_by_name(*view["size"])
    moves = {dot: name for name, dot in dots.items() if list(dot) not in taken}
    for digit, (dx, dy) in enumerate(STEPS):
        if [ball_x + dx, ball_y + dy] in view["men"]:
            moves[ball_x + dx, ball_y + dy] = f"jump:{digit}"
    return [
        f'<circle cx="{x}" cy="{-y}" r="0.48" fill="#fff" fill-opacity="0" data-move="{move}"/>'
        for (x, y), move in moves.items()
    ]


def _line(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}"/>'


def _label(text: str, x: float, y: float) -> str:
    return (
        f'<text x="{x}" y="{y:g}" font-family="Patrick Hand" font-size="0.4" fill="{PENCIL}"'
        f' text-anchor="middle">{text}</text>'
    )
