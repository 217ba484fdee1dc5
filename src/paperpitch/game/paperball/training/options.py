"""The options that the net learns over. The defaults get most of the games."""

import random

from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.rules import new

FLICKS = 50


def start(rng: random.Random) -> PaperballState:
    """A timed game, with both formations picked."""
    state = new(
        "paperball",
        pieces=rng.choice(("paper", "cork")),
        ending="timed",
        flicks=FLICKS,
        team_size=rng.choice((3, 4, 5, 5, 5, 5)),
        corners=rng.random() < 0.85,
        throw_ins=rng.random() < 0.15,
        seed=rng.randrange(2**32),
    )
    for seat in (0, 1):
        state = state.play(state.random_move(rng, seat), seat)
    assert isinstance(state, PaperballState)
    return state
