"""A Card Soccer position as SVG, seen from behind seat 0's net, with arrows for the last turn."""

import math
from collections import defaultdict
from collections.abc import Iterable

from paperpitch.drawing import paper
from paperpitch.drawing.paper import Point
from paperpitch.game.cards.drawing import toy
from paperpitch.game.cards.rules.board import GOALIE
from paperpitch.rules.contract import Move, State, View

_BENCHES = ((-0.62, 3.3), (-0.8, 6.6))
"""Where each seat's player sits out a timeout, beside the board."""
_PASS_COLOUR = "#d95700"


def svg(view: View, since: View | None = None) -> str:
    background = '<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>'.format(
        *toy.BOX, paper.PAPER
    )
    parts = [background, toy.parts(), '<use href="#toy-board"/>']
    # After a goal everyone has gone back, so arrows would point at nobody.
    if not any(event["kind"] == "kick-off" for event in view["events"]):
        parts += [_arrow(event) for event in view["events"] if event["start"]]
    stands = _stands(view)
    for (seat, player), stand in sorted(stands.items(), key=lambda item: -item[1][1]):
        parts.append(_player(seat, player, stand))
    if view["ball"]:
        column, row = view["ball"]
        across, along = stands.get((view["side"], view["holder"]), (column + 0.25, row + 0.35))
        parts.append(toy.used("ball", toy.projected(across + 0.25, along, 4), toy.scale_at(along)))
    return paper.document(toy.BOX, 1, parts)


def under_way(before: State, move: Move) -> Iterable[tuple[View, float]]:
    """The next picture's arrows tell the turn."""
    return ()


def _stands(view: View) -> dict[tuple[int, int], Point]:
    """Where each (seat, player) has his feet. Those who share a space stand side by side."""
    stands, crowds = {}, defaultdict(list)
    for seat, team in enumerate(view["players"]):
        for player, space in enumerate(team):
            if space is None:
                stands[seat, player] = _BENCHES[seat]
            else:
                crowds[tuple(space)].append((seat, player))
    for (column, row), crowd in crowds.items():
        for place, member in enumerate(crowd):
            across = (place + 0.5) / len(crowd)
            stands[member] = (column + across, row + 0.2 + 0.15 * (place % 2))
    return stands


def _player(seat: int, player: int, stand: Point) -> str:
    (x, y), scale = toy.projected(*stand), toy.scale_at(stand[1])
    kind = "goalie" if player == GOALIE else "player"
    return toy.used(f"{kind}-{seat}", (x, y), scale) + (
        f'<text x="{x:g}" y="{y - 10.5 * scale:.1f}" font-size="{14 * scale:.1f}"'
        f' font-family="sans-serif" font-weight="bold" text-anchor="middle"'
        f' fill="{toy.TEAMS[seat][2]}">{player}</text>'
    )


def _arrow(event: View) -> str:
    """From the middle of one space to the edge of another. A pass is dashed."""
    (x0, y0), (x1, y1) = (
        toy.projected(column + 0.5, row + 0.5) for column, row in (event["start"], event["space"])
    )
    heading = math.atan2(y1 - y0, x1 - x0)

    def behind(point: Point, length: float, turn: float = 0) -> Point:
        angle = heading + turn
        return round(point[0] - length * math.cos(angle), 1), round(
            point[1] - length * math.sin(angle), 1
        )

    tip = behind((x1, y1), 15)
    is_pass = event["kind"] == "pass"
    colour = _PASS_COLOUR if is_pass else toy.TEAMS[event["seat"]][0]
    shaft = paper.line([(x0, y0), tip], colour, 4, "3 8" if is_pass else "none")
    return shaft + paper.line([behind(tip, 10, 0.6), tip, behind(tip, 10, -0.6)], colour, 4)
