"""What sets the levels apart: how many flicks each tries, and how much its hand shakes."""

import random
from typing import NamedTuple

from paperpitch.game.paperball.rules.moves import Flick, Swing

# The finest steps of the board's controls. A computer aims no finer.
AIM_STEPS_PER_DEGREE = 10
TOUCH_STEPS = 20


class Hand(NamedTuple):
    """Standard deviations of a normal shake."""

    aim: float
    """Degrees."""
    power: float

    def shaken(self, move: Flick | Swing, rng: random.Random) -> Flick | Swing:
        steps = round(rng.gauss(move.angle, self.aim) * AIM_STEPS_PER_DEGREE)
        angle = steps % (360 * AIM_STEPS_PER_DEGREE) / AIM_STEPS_PER_DEGREE
        power = min(max(round(rng.gauss(move.power, self.power)), 1), 100)
        return move._replace(angle=angle, power=power)


HUMAN_HAND = Hand(aim=1.0, power=3.0)


class Skill(NamedTuple):
    hand: Hand
    nodes: int | None
    """Flicks simulated for each move. Level 5 goes by the clock."""


SKILLS = {
    1: Skill(Hand(aim=6.0, power=10.0), 40),
    2: Skill(Hand(aim=3.5, power=7.0), 200),
    3: Skill(Hand(aim=1.8, power=5.0), 1_000),
    4: Skill(HUMAN_HAND, 5_000),
    5: Skill(Hand(aim=0.4, power=1.5), None),
}
