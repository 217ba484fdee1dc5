"""Levels 1 to 5."""

import random
from functools import cache

import numpy as np

from paperpitch.bots.contract import Budget, CompiledBot, Opinion
from paperpitch.bots.nets import Weights
from paperpitch.bots.small_net import SmallNet
from paperpitch.game.paperball.bots.arranging import arranged, best_places, places_in
from paperpitch.game.paperball.bots.chances import winning_chance
from paperpitch.game.paperball.bots.judgement import net_from, shipped
from paperpitch.game.paperball.bots.levels import HUMAN_HAND, Hand
from paperpitch.game.paperball.bots.search import Search
from paperpitch.game.paperball.kernel import move_of, position_of
from paperpitch.game.paperball.physics import shots
from paperpitch.game.paperball.physics.desk import Records
from paperpitch.game.paperball.rules import GAME
from paperpitch.game.paperball.rules.moves import Arrangement, Flick
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.game.paperball.rules.state import PaperballState


class SearchingBot(CompiledBot[PaperballState]):
    """Plans for the shake of its own hand, then shakes."""

    game = "paperball"

    def __init__(self, hand: Hand, budget: Budget, rng: random.Random, net: Weights | None) -> None:
        self._net = net_from(net)
        self._hand, self.budget, self._rng = hand, budget, rng

    def _choose(self, state: PaperballState, seat: int) -> str:
        if state.phase == Phase.FORMATION:
            self.opinion = Opinion(0.0)
            return state.random_move(self._rng, seat)
        search = search_from(state, self._hand, self.budget, self._rng, True, self._net)
        if state.phase == Phase.ARRANGE:
            move = str(arrangement(search, best_places(search)))
        else:
            move = str(self._hand.shaken(move_of(search.best_flick()[0]), self._rng))
        self.nodes += search.nodes
        self.opinion = Opinion(2 * winning_chance(state, seat, search.value) - 1)
        return move


def search_from(
    state: PaperballState,
    hand: Hand,
    budget: Budget,
    rng: random.Random,
    restless: bool = False,
    net: SmallNet | None = None,
) -> Search:
    generator = np.random.default_rng(rng.getrandbits(64))
    return Search(position_of(state), hand, budget, generator, restless, net or shipped())


def arrangement(search: Search, places: Records) -> Arrangement:
    pairs = zip(places_in(search.position, search.seat).tolist(), places.tolist(), strict=True)
    return Arrangement(
        {piece: (x, y) for piece, (old, (x, y)) in enumerate(pairs) if old != [x, y]}
    )


@cache
def rehearse() -> None:
    """Call each compiled function once, so that no move has to wait for one."""
    state = GAME.new({}).play("formation:2-2", 0).play("formation:2-2", 1)
    assert isinstance(state, PaperballState)
    state.play(str(Flick(0, 0.0, 1, 0.0)))
    shots.obstacle(shots.cleared(state.poses, range(1, 2), 1.0, False), 1, 1.0, False)
    search = search_from(state, HUMAN_HAND, Budget(nodes=1), random.Random(0))
    search.best_flick()
    arranged(search.position, places_in(search.position, 0)[None])
