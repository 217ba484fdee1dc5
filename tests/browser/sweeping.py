"""Hundreds of gestures on one board, made inside the page. Points are in the picture's units."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

_SCRIPT = Path(__file__).with_suffix(".js").read_text()
_PICTURES = {"bounce": ".pitch", "longline": ".lens", "paperball": ".pitch", "cards": ".toy > svg"}


class Result(NamedTuple):
    played: list[str]
    said: str


def scene_of(state, seat):
    seats = dict.fromkeys(("viewer", "bottom"), seat)
    mover = seat if seat in state.to_move else None
    return {"view": state.view(seat), **seats, "seat": mover, "pending": None, "over": False}


def swipe(*points):
    """The steps of a finger that presses at the first point and slides through the others."""
    moves = [
        ("move", [a + (b - a) * share for a, b in zip(start, end, strict=True)])
        for start, end in pairwise(points)
        for share in (0.5, 1)
    ]
    return [("down", points[0]), *moves, ("up", points[-1])]


def spoiled(steps):
    """A gesture, interrupted in each way just before its release."""
    *begun, release = steps
    point = release[1]
    return [
        [*begun, ("cancel", point)],
        [*begun, ("down", begun[0][1], 1), release, ("up", begun[0][1], 1)],
        [*begun, ("show",), release],
        [*begun, ("shift", 3), release, ("shift", 0)],
    ]


class Bench:
    """A board alone on a page, showing a state to a seat."""

    def __init__(self, screen, state, seat, size=(360, 570)):
        self.screen, self.page, self._picture = screen, screen.page, _PICTURES[state.game]
        self.page.evaluate(f"() => {{ {_SCRIPT} }}")
        setting = {"game": state.game, "options": dict(state.options), "size": size}
        self.page.evaluate(
            "given => sweeping.mount(given)", setting | {"scene": scene_of(state, seat)}
        )

    def show(self, state, viewer, **changes):
        self.page.evaluate("scene => sweeping.show(scene)", scene_of(state, viewer) | changes)

    def run(self, trials):
        """What each list of steps played and said, or None if it began out of sight."""
        given = {"picture": self._picture, "trials": trials}
        results = self.page.evaluate("given => sweeping.run(given)", given)
        return [result and Result(**result) for result in results]

    def plays(self, trials):
        return [result.played for result in self.run(trials)]

    @property
    def scale(self):
        """Pixels in a unit."""
        return self.page.eval_on_selector(self._picture, "picture => picture.getScreenCTM().a")
