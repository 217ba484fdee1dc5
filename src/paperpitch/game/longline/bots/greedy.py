"""A Long Line player that looks no further than its own line or kick."""

import math
import random

from paperpitch.bots.contract import Bot
from paperpitch.game.longline.rules.pitch import point_of
from paperpitch.game.longline.rules.state import LongLineState


class GreedyBot(Bot[LongLineState]):
    """Takes any goal on offer, and otherwise advances, counting a penalty as a kick gained."""

    game = "longline"

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def _choose(self, state: LongLineState, seat: int) -> str:
        pitch = state.pitch
        gate = (pitch.width / 2, pitch.height + 1 if seat == 0 else -1)

        def merit(move: str) -> tuple[int, float, float]:
            after = state.play(move)
            lead = after.score[seat] - after.score[1 - seat]
            gained = pitch.penalty if after.penalty else 0
            return lead, gained - math.dist(point_of(after.ball), gate), self._rng.random()

        moves = state.legal_moves()
        self.nodes += len(moves)
        return max(moves, key=merit)
