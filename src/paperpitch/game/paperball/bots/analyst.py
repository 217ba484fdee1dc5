"""Judging a decision. Both the best flick and the one played are given a human's shake."""

import random

import numpy as np

from paperpitch.bots.contract import Assessment, Budget
from paperpitch.game.paperball.bots import arranging
from paperpitch.game.paperball.bots.chances import winning_chance
from paperpitch.game.paperball.bots.levels import HUMAN_HAND
from paperpitch.game.paperball.bots.player import arrangement, search_from
from paperpitch.game.paperball.kernel import move_of, position_of, record_of
from paperpitch.game.paperball.rules.moves import Flick, Swing, parse
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.rules.contract import State

_SHAKES = 24


class PaperballAnalyst:
    def __init__(self, budget: Budget, rng: random.Random) -> None:
        self._budget, self._rng = budget, rng

    def assess(self, state: State, seat: int, played: str) -> Assessment:
        assert isinstance(state, PaperballState)
        after = state.play(played, seat)
        if state.phase == Phase.FORMATION:
            return Assessment(played, 0.5, 0.5)
        search = search_from(state, HUMAN_HAND, self._budget, self._rng)
        referee = search_from(state, HUMAN_HAND, Budget(), self._rng)
        move = parse(played, state.team_size)
        if isinstance(move, Flick | Swing):
            flick = search.best_flick()
            best = str(move_of(flick[0]))
            both = np.concatenate([flick, record_of(move)], dtype=flick.dtype)
            worths = referee.worth(both, _SHAKES)
        else:
            places = arranging.best_places(search)
            best = str(arrangement(search, places))
            both = np.array([places, arranging.places_in(position_of(after), seat)])
            worths = arranging.worth(referee, both.repeat(_SHAKES, axis=0))
            worths = worths.reshape(2, -1).mean(axis=1)
        chance, played_chance = (winning_chance(state, seat, worth) for worth in worths.tolist())
        if best == played or played_chance >= chance:
            return Assessment(played, played_chance, played_chance)
        return Assessment(best, chance, played_chance)
