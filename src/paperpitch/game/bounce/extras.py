"""Paper Soccer's picture on the front page."""

from functools import reduce

from paperpitch.extras import Extras
from paperpitch.rules import new
from paperpitch.rules.contract import State

_TURNS = "1 4 67 4 7 4 167 0 1 7535253 11 3 607 54 32121 2 17 4 1674 3435 7 00 352 0276165"


def _cover() -> str:
    return reduce(State.play, _TURNS.split(), new("bounce"))._repr_svg_()


EXTRAS = Extras(cover=_cover)
