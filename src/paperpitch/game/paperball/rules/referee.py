"""The rulings. Each takes and gives plain numbers, so `kernels` compiles these very functions."""

from enum import IntEnum

from paperpitch.game.paperball.physics.constants import (
    BALL_RADIUS,
    EAST_POST,
    LENGTH,
    WEST_POST,
    WIDTH,
)
from paperpitch.game.paperball.rules.layout import GOAL_KICK_LINE, RESTART_INSET

MOST_FLICKS = 500
NOBODY = -1
TARGETS = {"first-to-3": 3, "first-to-5": 5, "timed": MOST_FLICKS + 1}
"""The goals that win at once. A timed game's are out of reach."""


class _Spelled(IntEnum):
    @property
    def word(self) -> str:
        return self.name.lower().replace("_", "-")


class Phase(_Spelled):
    FORMATION = 0
    PLAY = 1
    ARRANGE = 2
    OVER = 3
    KICKOFF = 4
    CORNER = 5
    GOAL_KICK = 6
    THROW_IN = 7


class Boundary(_Spelled):
    """What the ball went over."""

    NONE = 0
    SOUTH_GOAL = 1
    NORTH_GOAL = 2
    SOUTH_END = 3
    NORTH_END = 4
    SIDE = 5


def is_set_play(phase: int) -> bool:
    return phase >= Phase.KICKOFF


def line_crossed(x: float, y: float) -> Boundary:
    """Rule 9, from where the ball was when all of it was first over."""
    if -BALL_RADIUS <= y <= LENGTH + BALL_RADIUS:
        return Boundary.SIDE
    if WEST_POST < x < EAST_POST:
        return Boundary.SOUTH_GOAL if y < 0 else Boundary.NORTH_GOAL
    return Boundary.SOUTH_END if y < 0 else Boundary.NORTH_END


def last_touch(touching: int, team_size: int, flicker: int) -> int:
    """Rule 9: if both sides touch at the same instant, the flicker's counts as last."""
    if touching == 0:
        return NOBODY
    own = ((1 << team_size) - 1) << (1 + flicker * team_size)
    return flicker if touching & own else 1 - flicker


def award(line: Boundary, touch: int, flicker: int) -> tuple[Phase, int, int]:
    """Rule 9: the next phase, the seat that flicks next, and the seat that scored."""
    if line == Boundary.NONE:
        return Phase.PLAY, 1 - flicker, NOBODY
    blamed = flicker if touch == NOBODY else touch
    if line == Boundary.SIDE:
        return Phase.THROW_IN, 1 - blamed, NOBODY
    defender = 0 if line in (Boundary.SOUTH_GOAL, Boundary.SOUTH_END) else 1
    if line in (Boundary.SOUTH_GOAL, Boundary.NORTH_GOAL):
        return Phase.KICKOFF, defender, 1 - defender
    if blamed == defender:
        return Phase.CORNER, 1 - defender, NOBODY
    return Phase.GOAL_KICK, defender, NOBODY


def leader(first: int, second: int) -> int:
    """Rule 12: the seat that wins a game which ends with this score, or `NOBODY` for a draw."""
    return NOBODY if first == second else int(second > first)


def restart_spot(phase: Phase, x: float, y: float) -> tuple[float, float]:
    """Rules 9 and 10: where the ball is put after it left at (x, y), to the nearest tenth."""
    if phase == Phase.KICKOFF:
        return WIDTH / 2, LENGTH / 2
    if phase == Phase.CORNER:
        x = 0.0 if x < WIDTH / 2 else WIDTH
    inset = GOAL_KICK_LINE if phase == Phase.GOAL_KICK else RESTART_INSET
    x = min(max(x, RESTART_INSET), WIDTH - RESTART_INSET)
    y = min(max(y, inset), LENGTH - inset)
    return int(x * 10 + 0.5) / 10, int(y * 10 + 0.5) / 10


def lump(seed: int, flicks: int) -> float:
    """Where a placed ball's lump points. Each product stays within 63 bits."""
    mixed = (seed * 1_103_515_245 + (flicks + 1) * 2_654_435_761) % 2**32
    for _ in range(2):
        mixed = (mixed ^ mixed >> 16) * 0x45D9F3B % 2**32
    return float((mixed ^ mixed >> 16) % 360)
