"""From what a flick is worth to the chance of winning the game."""

from functools import cache

from paperpitch.game.paperball.rules.state import PaperballState

_FLICKS_PER_GOAL = 20
"""Between level 3 players. It says how many more goals a timed game has room for."""


def winning_chance(state: PaperballState, seat: int, worth: float) -> float:
    """A flick's worth is the chance of one more goal, and those after it as coin tosses."""
    own, other = state.score[seat], state.score[1 - seat]
    goals_left = round((state.flick_limit - state.turns - 1) / _FLICKS_PER_GOAL)
    without = _race(own, other, state.target, goals_left)
    with_goal = _race(own + (worth > 0), other + (worth < 0), state.target, goals_left)
    return without + min(abs(worth), 1.0) * (with_goal - without)


@cache
def _race(own: int, other: int, target: int, goals_left: int) -> float:
    if max(own, other) >= target or goals_left == 0:
        return 0.5 if own == other else float(own > other)
    scoring = _race(own + 1, other, target, goals_left - 1)
    return (scoring + _race(own, other + 1, target, goals_left - 1)) / 2
