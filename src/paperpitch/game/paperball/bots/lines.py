"""Paperball's best flicks: a search for each, and then all of them under the same human shakes."""

import random
from collections.abc import Iterable
from functools import partial

import numpy as np

from paperpitch.bots.contract import Budget
from paperpitch.bots.evaluation import Evaluation, Line, share_of
from paperpitch.bots.nets import Weights
from paperpitch.game.paperball.bots import arranging
from paperpitch.game.paperball.bots.chances import winning_chance
from paperpitch.game.paperball.bots.judgement import net_from
from paperpitch.game.paperball.bots.levels import HUMAN_HAND
from paperpitch.game.paperball.bots.player import arrangement, search_from
from paperpitch.game.paperball.bots.search import Search
from paperpitch.game.paperball.kernel import move_of, record_of
from paperpitch.game.paperball.rules.moves import Flick, Swing
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.game.paperball.rules.state import PaperballState

_SHAKES = 24
_ALIKE_DEGREES = 3
"""Flicks of one piece that are aimed closer than this are one idea."""


def best_lines(
    state: PaperballState,
    seat: int,
    count: int,
    budget: Budget,
    rng: random.Random,
    net: Weights | None = None,
) -> Evaluation:
    if state.phase == Phase.FORMATION:
        # The choice is the same for both sides, but no formation is known to beat another.
        formations = tuple(Line((name,), None) for name in state.legal_moves(seat))
        return Evaluation(0.5, False, formations[:count])
    searching = partial(search_from, state, HUMAN_HAND, rng=rng, net=net_from(net))
    referee, share = searching(Budget()), share_of(budget, 1 / count)
    weigh = _arrangements if state.phase == Phase.ARRANGE else _flicks
    # A search's clock starts when it is made, so each is made only when its turn comes.
    worths = weigh(referee, (searching(share) for _ in range(count)))
    lines = tuple(
        Line((move,), winning_chance(state, seat, worths[move]))
        for move in sorted(worths, key=lambda move: -worths[move])
    )
    return Evaluation(lines[0].chance, False, lines)


def _flicks(referee: Search, searches: Iterable[Search]) -> dict[str, float]:
    flicks = [move_of(search.best_flick()[0]) for search in searches]
    records = [record_of(flick) for flick in flicks]
    worths = referee.worth(np.concatenate(records, dtype=records[0].dtype), _SHAKES).tolist()
    kept: dict[Flick | Swing, float] = {}
    for worth, flick in sorted(zip(worths, flicks, strict=True), key=lambda pair: -pair[0]):
        if not any(_alike(flick, other) for other in kept):
            kept[flick] = worth
    return {str(flick): worth for flick, worth in kept.items()}


def _alike(one: Flick | Swing, other: Flick | Swing) -> bool:
    apart = abs((one.angle - other.angle + 180) % 360 - 180)
    return (type(one), one.piece) == (type(other), other.piece) and apart < _ALIKE_DEGREES


def _arrangements(referee: Search, searches: Iterable[Search]) -> dict[str, float]:
    layouts = np.array([arranging.best_places(search) for search in searches])
    worths = arranging.worth(referee, layouts.repeat(_SHAKES, axis=0)).reshape(-1, _SHAKES)
    moves = [str(arrangement(referee, places)) for places in layouts]
    return dict(zip(moves, worths.mean(axis=1).tolist(), strict=True))
