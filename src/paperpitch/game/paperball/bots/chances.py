"""From what a flick is worth to the chance of winning the game.

The rest of the game is a race in which goals fall at random times, to either side alike. Steady
hands score more often than shaky ones, so the pace is judged from the game so far.
"""

from functools import lru_cache

from paperpitch.game.paperball.rules.state import PaperballState

_PAPER_PACE, _CORK_PACE = 45, 30
"""Flicks a goal, between those of level 2 and level 4."""
_PRIOR_GOALS = 2
"""That pace counts for as much as so many goals of the game itself."""
_MOST_GOALS = 24
_COMES_TRUE, _FLATTERY = 0.4, 0.08
"""A search picks the flick that its net most overrates. So only a share of a small worth comes
true, and the flattery is taken off that. A sure goal comes true in full."""


def winning_chance(state: PaperballState, seat: int, worth: float) -> float:
    """For the worth that the mover's search gives to a flick."""
    doubt = 1 - min(abs(worth), 1.0)
    return race_chance(state, seat, worth - doubt * ((1 - _COMES_TRUE) * worth + _FLATTERY))


def race_chance(state: PaperballState, seat: int, edge: float) -> float:
    """An edge is the chance of one more goal, before those that fall at random."""
    own, other = state.score[seat], state.score[1 - seat]
    sure, scores = min(abs(edge), 1.0), edge > 0
    chance = 0.0
    for goals, share in enumerate(_goals_to_come(state)):
        without = _race(own, other, state.target, goals)
        with_goal = _race(own + scores, other + (not scores), state.target, goals)
        chance += share * (without + sure * (with_goal - without))
    return min(max(chance, 0.0), 1.0)


def _goals_to_come(state: PaperballState) -> list[float]:
    """The chance that there is time for each number of goals: a negative binomial."""
    goals = _PRIOR_GOALS + sum(state.score)
    flicks = _PRIOR_GOALS * (_CORK_PACE if state.corks else _PAPER_PACE) + state.turns
    left = state.flick_limit - state.turns - 1
    ahead = left / (flicks + left)
    shares = [(1 - ahead) ** goals]
    for count in range(1, _MOST_GOALS):
        shares.append(shares[-1] * ahead * (goals + count - 1) / count)
    return [*shares, 1 - sum(shares)]


@lru_cache(maxsize=1 << 15)
def _race(own: int, other: int, target: int, goals_left: int) -> float:
    if max(own, other) >= target or goals_left == 0:
        return 0.5 if own == other else float(own > other)
    scoring = _race(own + 1, other, target, goals_left - 1)
    return (scoring + _race(own, other + 1, target, goals_left - 1)) / 2
