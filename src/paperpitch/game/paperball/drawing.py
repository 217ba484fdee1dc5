"""A Paperball position as SVG. y is negated to put north at the top."""

from collections.abc import Iterator

from paperpitch.drawing import paper
from paperpitch.rules.contract import SEATS, Move, State, View

_MARGIN = 5
_NET = 4.5
_CORK = "#dcb583"
_FRAME_SECONDS = 0.08


def svg(view: View, since: View | None = None) -> str:
    pitch = view["pitch"]
    width, length = pitch["size"]
    left, top = -_MARGIN, -length - _MARGIN
    sheet = (left, top, width + 2 * _MARGIN, length + 2 * _MARGIN)
    cells = paper.squared_paper(*(round(side / _MARGIN) for side in sheet))
    parts = [f'<g transform="scale({_MARGIN})">{cells}</g>', *_markings(view)]
    if view["phase"] not in ("formation", "play", "over"):
        x, y, _ = view["ball"]
        parts.append(_circle(x, -y, pitch["circle"], "none", paper.PENCIL, 0.15))
    if view["line_ups"]:
        # Until the teams line up, the first formation on offer stands in for them, faintly.
        example = view | {"pieces": view["line_ups"][0]["pieces"]}
        parts.append(f'<g opacity="0.45">{_teams(example)}</g>')
    parts.append(_teams(view))
    parts.append(_ball(view["ball"], pitch["radii"]["ball"]))
    return paper.document(sheet, 5, parts)


def under_way(before: State, move: Move) -> Iterator[tuple[View, float]]:
    import numpy as np

    animation = before.animation(move)
    if animation is None:
        return
    view = before.view()
    poses, size = [view["ball"], *view["pieces"][0], *view["pieces"][1]], len(view["pieces"][0])
    for time in np.arange(0, animation["seconds"] + _FRAME_SECONDS, _FRAME_SECONDS):
        for track in animation["tracks"]:
            times, *parts = zip(*track["keys"], strict=True)
            poses[track["body"]] = [float(np.interp(time, times, part)) for part in parts]
        pieces = [poses[1 : 1 + size], poses[1 + size :]]
        yield view | {"phase": "play", "ball": poses[0], "pieces": pieces}, _FRAME_SECONDS


def _markings(view: View) -> list[str]:
    """Walls are drawn heavier than the lines that the ball can cross."""
    pitch = view["pitch"]
    (width, length), posts = pitch["size"], pitch["posts"]
    side_weight = 0.25 if view["throw_ins"] else 0.7
    end_weight = 0.25 if view["corners"] else 0.7
    parts = [paper.line([(x, 0), (x, -length)], paper.PENCIL, side_weight) for x in (0, width)]
    parts.append(paper.line([(0, -length / 2), (width, -length / 2)], paper.PENCIL, 0.2))
    for seat, end, outward in ((0, 0, 1), (1, -length, -1)):
        back, kick, spot = (end + outward * d for d in (_NET, -pitch["kick_line"], -pitch["spot"]))
        net = [(posts[0], end), (posts[0], back), (posts[1], back), (posts[1], end)]
        parts.append(paper.line(net, paper.INKS[seat], 0.4))
        parts.append(paper.line([(0, kick), (width, kick)], paper.PENCIL, 0.15, "1.2 1.2"))
        parts.append(paper.line([(posts[0], end), (posts[1], end)], paper.PENCIL, 0.15))
        for post, side in zip(posts, (0, width), strict=True):
            parts.append(paper.line([(side, end), (post, end)], paper.PENCIL, end_weight))
            parts.append(_circle(post, end, pitch["radii"]["post"], paper.PENCIL))
            parts.append(_circle(abs(side - pitch["spot"]), spot, 0.35, paper.PENCIL))
    return parts


def _teams(view: View) -> str:
    return "".join(_piece(view, s, n) for s in SEATS for n in range(len(view["pieces"][s])))


def _piece(view: View, seat: int, number: int) -> str:
    """Seat 0's pieces are inked in and seat 1's outlined, so they differ by more than colour."""
    x, y, angle = view["pieces"][seat][number]
    radius, ink = view["pitch"]["radii"]["piece"], paper.INKS[seat]
    fill, figure = ("#fff", ink) if seat else (ink, "#fff")
    if view["material"] == "cork":
        shape = _circle(0, 0, radius, _CORK) + _circle(0, 0, radius - 0.7, fill, ink, 0.3)
    else:
        half = radius - 0.2
        shape = (
            f'<path d="M{-half:g} {-half:g}H{half:g}V{half:g}H{-half:g}z" fill="{fill}"'
            f' stroke="{ink}" stroke-width="0.4" transform="rotate({angle:g})"/>'
        )
    return (
        f'<g transform="translate({x:g} {-y:g})">{shape}<text y="0.95" fill="{figure}"'
        f' font-family="sans-serif" font-size="2.7" text-anchor="middle">{number}</text></g>'
    )


def _ball(pose: list[float], radius: float) -> str:
    x, y, angle = pose
    ball = _circle(0, 0, radius - 0.1, "#fff", paper.PENCIL, 0.25)
    lump = _circle(0, -0.6 * radius, 0.35 * radius, paper.PENCIL)
    return f'<g transform="translate({x:g} {-y:g}) rotate({angle:g})">{ball}{lump}</g>'


def _circle(
    x: float, y: float, radius: float, fill: str, stroke: str = "none", width: float = 0
) -> str:
    return (
        f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}" stroke="{stroke}"'
        f' stroke-width="{width:g}"/>'
    )
