"""Long Line's picture on the front page."""

from functools import reduce

from paperpitch.extras import Extras
from paperpitch.rules import new
from paperpitch.rules.contract import State

_MOVES = "700 543 670 674 350 p1 455 316 114 221 453 530 p7"


def _cover() -> str:
    return reduce(State.play, _MOVES.split(), new("longline", width=12, height=14))._repr_svg_()


EXTRAS = Extras(cover=_cover)
