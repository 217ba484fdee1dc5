"""Placing the defenders before a corner."""

import contextlib

import numpy as np

from paperpitch.game.paperball.bots.features import GOAL_HALF_WIDTH
from paperpitch.game.paperball.bots.search import OutOfTime, Search
from paperpitch.game.paperball.kernel import play_arrangement
from paperpitch.game.paperball.physics.constants import BALL, LENGTH, WIDTH
from paperpitch.game.paperball.physics.desk import Records, new_desk
from paperpitch.game.paperball.rules.layout import bodies_of

_CLIMBING = 0.4
"""The share of the budget for finding places. The rest tests them against corner kicks."""
_TRIES = 8
_MOST_FINALISTS = 6
_SCATTER = 4.0


def places_in(position: Records, seat: int) -> Records:
    """An (x, y) row for each of a seat's pieces."""
    poses = position["poses"][0][bodies_of(seat, int(position["team_size"][0]))]
    return np.column_stack([poses["x"], poses["y"]])


def arranged(position: Records, layouts: Records) -> tuple[Records, Records]:
    """The position after each layout, and which were legal."""
    after, desk = position.repeat(len(layouts)), new_desk()
    legal = [
        play_arrangement(one, places, desk) for one, places in zip(after, layouts, strict=True)
    ]
    return after, np.array(legal)


def best_places(search: Search) -> Records:
    """Move one piece at a time while that looks better, then test the last few against kicks."""
    position = search.position
    trail = [places_in(position, search.seat)]
    best = search.values(arranged(position, np.array(trail))[0])[0]
    while search.spent < _CLIMBING:
        layouts = _with_one_moved(search, trail[-1])
        after, legal = arranged(position, layouts)
        search.nodes += _TRIES
        found = np.where(legal, search.values(after), -np.inf)
        if found.max() > best:
            best = found.max()
            trail.append(layouts[found.argmax()])
    search.value = float(best)
    finalists = np.array(trail[::-2][:_MOST_FINALISTS])
    totals = np.zeros(len(finalists))
    with contextlib.suppress(OutOfTime):
        while search.spent < 0.8 and len(finalists) > 1:
            totals += worth(search, finalists)
    return np.asarray(finalists[totals.argmax()])


def worth(search: Search, layouts: Records) -> Records:
    """Each legal layout's value after one short search for the corner kick."""
    after = arranged(search.position, layouts)[0]
    return search.with_replies(after, search.values(after))


def _with_one_moved(search: Search, places: Records) -> Records:
    """Copies of a layout, each with one piece put near a line from the ball to our goal."""
    rng, ball = search.rng, search.position["poses"][0][BALL]
    start = np.array([ball["x"], ball["y"]])
    mouth = np.column_stack(
        [WIDTH / 2 + GOAL_HALF_WIDTH * rng.uniform(-1, 1, _TRIES), [LENGTH * search.seat] * _TRIES]
    )
    spots = start + rng.uniform(0.5, 1.3, (_TRIES, 1)) * (mouth - start)
    spots += rng.normal(0, _SCATTER, spots.shape)
    spots[:, 1] += rng.exponential(_SCATTER, _TRIES) * (-1 if search.seat else 1)
    layouts = np.tile(places, (_TRIES, 1, 1))
    layouts[np.arange(_TRIES), rng.integers(len(places), size=_TRIES)] = spots.round(1)
    return layouts
