"""A Paperball player that goes by eye, and simulates nothing."""

import cmath
import math
import random

from paperpitch.bots.contract import Bot
from paperpitch.game.paperball.bots.levels import SKILLS
from paperpitch.game.paperball.physics.constants import (
    BALL,
    BALL_RADIUS,
    CORK,
    LENGTH,
    PAPER,
    PIECE_RADIUS,
    WIDTH,
)
from paperpitch.game.paperball.rules.moves import Arrangement, Flick
from paperpitch.game.paperball.rules.referee import Phase, is_set_play
from paperpitch.game.paperball.rules.state import PaperballState

_SHOT_POWER = 90


class GreedyBot(Bot[PaperballState]):
    """Shoots at the goal with the piece best placed for it. With none, it gets behind the ball."""

    game = "paperball"

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def _choose(self, state: PaperballState, seat: int) -> str:
        if state.phase == Phase.FORMATION:
            return state.random_move(self._rng, seat)
        if state.phase == Phase.ARRANGE:
            return str(Arrangement({}))
        self.nodes += state.team_size
        return str(SKILLS[1].hand.shaken(_by_eye(state, seat), self._rng))


def _by_eye(state: PaperballState, seat: int) -> Flick:
    """Points are complex numbers with north as the real axis, so a phase is a compass bearing."""
    ball = complex(state.poses[BALL][1], state.poses[BALL][0])
    goal = complex(0 if seat else LENGTH, WIDTH / 2)
    to_goal = (goal - ball) / abs(goal - ball)
    if is_set_play(state.phase):
        return _flick(state.team_size - 1, to_goal, _SHOT_POWER)
    behind = ball - (BALL_RADIUS + PIECE_RADIUS) * to_goal
    runs = [behind - complex(y, x) for x, y, _ in state.pieces(seat)]

    def promise(piece: int) -> float:
        """How straight the piece would hit the ball, discounted by how far it has to go."""
        run = runs[piece] + to_goal
        return (run / to_goal).real / (abs(run) + 1) / (abs(run) + 40)

    piece = max(range(state.team_size), key=promise)
    if promise(piece) > 0:
        return _flick(piece, runs[piece] + to_goal, _SHOT_POWER)
    retreat = runs[piece] - 10 * to_goal
    return _flick(
        piece, retreat, round(100 * abs(retreat) / (CORK if state.corks else PAPER).glide)
    )


def _flick(piece: int, direction: complex, power: int) -> Flick:
    return Flick(piece, math.degrees(cmath.phase(direction)), power, 0.0)
