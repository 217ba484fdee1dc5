"""The options that the net learns over. The default pitch gets most of the games."""

import random

from paperpitch.game.longline.rules.state import LongLineState
from paperpitch.rules import new

_SIZES = (*[(20, 30)] * 6, (8, 10), (12, 16), (16, 24), (24, 24), (30, 40), (30, 40))
_PENALTIES = (6, 6, 6, 6, 6, 13, 13, 4, 8, 10)


def start(rng: random.Random) -> LongLineState:
    """One random line has been drawn."""
    width, height = rng.choice(_SIZES)
    options = {"spans": rng.choice((3, 4)), "penalty": rng.choice(_PENALTIES)}
    if rng.random() < 0.2:
        options["gate"] = rng.choice((2, 4, 6))
    state = new("longline", width=width, height=height, post_bounce=rng.random() < 0.9, **options)
    state = state.play(state.random_move(rng))
    assert isinstance(state, LongLineState)
    return state
