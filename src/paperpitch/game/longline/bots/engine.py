"""Runs the search ever deeper until its budget is spent."""

import math
import random
import time
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from paperpitch.bots.contract import Budget
from paperpitch.bots.nets import Weights
from paperpitch.bots.small_net import SmallNet
from paperpitch.game.longline.bots import judgement
from paperpitch.game.longline.bots.features import ROWS
from paperpitch.game.longline.bots.judgement import DECIDED, JUDGE, PROVEN, SPAN
from paperpitch.game.longline.bots.search import FRAME, MEMORY, MOST_PLIES, begin, search
from paperpitch.game.longline.kernel.convert import game_of, move_of, text_of
from paperpitch.game.longline.kernel.moves import find_stems
from paperpitch.game.longline.kernel.record import DOTS, Record
from paperpitch.game.longline.rules.state import DEAD_BALLS, LongLineState
from paperpitch.rules.contract import SEATS

_SLICE = 2000
"""Nodes between two looks at the clock: about a millisecond."""
_DEPTHS = range(0, 4000, 16)
_SHARE_OF_TIME = 0.95
_NO_LIMIT = 2**62


class Sight(NamedTuple):
    blur: float = 0.03
    """The standard error, in spans, with which each dot is judged. A little varies the play."""
    looks_ahead: bool = True
    """Judging a position, it notices what the next line could do."""
    learned: bool = True
    """It asks the net, which is sure enough that the least promising moves can be left out."""
    breadth: int = 24
    """How many moves are then tried where no depth is left."""
    margin: int = 150
    """The most by which the net is expected to change the value of a roomy position."""


class Verdict(NamedTuple):
    move: str
    value: int
    """To the mover; see `judgement`."""

    @property
    def proven(self) -> bool:
        """The value says who wins the match with the best play."""
        return abs(self.value) > PROVEN


class Engine:
    def __init__(self, rng: random.Random, sight: Sight, net: Weights | None = None) -> None:
        self._net = judgement.shipped() if net is None else SmallNet(ROWS, net)
        self._rng = np.random.default_rng(rng.getrandbits(64))
        self._blur = sight.blur
        # Arrays of one, since a lone record drops what is written to it once it is unpickled.
        self._judges, self._memories = np.zeros(1, JUDGE), np.zeros(1, MEMORY)
        for name in ("looks_ahead", "learned", "breadth", "margin"):
            self._judge[name] = getattr(sight, name)
        self._frames = np.zeros(MOST_PLIES, FRAME)

    @property
    def _judge(self) -> Record:
        return self._judges[0]

    @property
    def _memory(self) -> Record:
        return self._memories[0]

    @property
    def nodes(self) -> int:
        return int(self._judge["nodes"])

    def choose(self, state: LongLineState, budget: Budget) -> Verdict:
        """The best move; a forced one at once."""
        forced = len(state.legal_moves()) == 1
        return self.think(state, Budget(nodes=1) if forced else budget)

    def think(
        self,
        state: LongLineState,
        budget: Budget,
        only: str | None = None,
        without: Collection[str] = (),
    ) -> Verdict:
        """The best move that is not among `without`, or the value of the move `only`.

        Whatever the budget, it judges the moves once, which takes under a millisecond.
        """
        deadline = time.perf_counter() + _SHARE_OF_TIME * (budget.seconds or math.inf)
        last_node = self.nodes + (budget.nodes or _NO_LIMIT)
        game, root = game_of(state), self._frames[0]
        self._survey(state, game)
        root["key"] = self._rng.integers(2**62)
        for depth in _DEPTHS:
            find_stems(game)  # The last search left those of some other position.
            begin(self._judge, self._net.record, game, self._memory, root, depth)
            if only is not None:
                root["moves"][0], root["count"] = move_of(state, only), 1
            elif without:
                _strike_out(root, [move_of(state, text) for text in without])
            done = self._run(game, *((last_node, deadline) if depth else (_NO_LIMIT, math.inf)))
            if done or (root["tried"] and root["value"] > -DECIDED):
                move, value = int(root["best"]), int(root["value"])
            elif root["tried"]:
                # Each move tried so far loses, which proves nothing about the one being tried.
                move = int(root["moves"][root["tried"]])
            if not done or abs(value) > DECIDED:
                break
        return Verdict(text_of(state, move), value)

    def _run(self, game: Record, last_node: int, deadline: float) -> bool:
        while self.nodes < last_node and time.perf_counter() < deadline:
            until = min(self.nodes + _SLICE, last_node)
            if search(self._judge, self._net.record, game, self._memory, self._frames, until):
                return True
        return False

    def _survey(self, state: LongLineState, game: Record) -> None:
        """Tell the judge what each dot, a goal and a dead ball are worth from here."""
        judgement.survey(self._judge, game, np.empty((2, DOTS), np.int32))
        blur = self._rng.normal(0, self._blur * SPAN, DOTS).astype(np.int32)
        blur[list(state.pitch.nets)] = 0
        self._judge["worth"] += blur, -blur
        for seat in SEATS:
            winning = state.score[seat] + 1 == state.options["goals"]
            self._judge["goal"][seat] = judgement.MATCH if winning else judgement.GOAL
            lead = np.sign(state.score[seat] - state.score[1 - seat])
            last = state.dead_balls + 1 == DEAD_BALLS
            self._judge["dead_ball"][seat] = judgement.MATCH * lead * last


def _strike_out(root: Record, moves: list[int]) -> None:
    kept = np.flatnonzero(~np.isin(root["moves"][: root["count"]], moves))
    root["count"] = len(kept)
    for field in ("moves", "promise"):
        root[field][: len(kept)] = root[field][kept]
