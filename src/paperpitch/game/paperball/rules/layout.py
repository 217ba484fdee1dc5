"""The markings, and where the teams line up."""

from paperpitch.game.paperball.physics.constants import LENGTH, WIDTH

Pose = tuple[float, float, float]
"""x, y, and an angle in degrees clockwise from north: a square's own north, or the ball's lump."""

RESTART_INSET = 7.0
"""From a line to a corner spot or a throw-in: a square fits behind the ball at any angle."""
GOAL_KICK_LINE = 12.0
CIRCLE = 12.0
"""At a set play, all of every opposing piece is at least this far from the ball's centre."""

# Seat 0's places, keeper first. Every one of them shuts the lines from the centre spot to the goal;
# benchmarks/paperball_kickoff.py looks for a way through.
_KEEPER = (30.0, 7.0)
FORMATIONS: dict[int, dict[str, tuple[tuple[float, float], ...]]] = {
    5: {
        "2-2": (_KEEPER, (25.5, 20.0), (34.5, 20.0), (21.0, 37.0), (39.0, 37.0)),
        "3-1": (_KEEPER, (21.0, 17.0), (30.0, 21.0), (39.0, 17.0), (30.0, 35.0)),
        "1-3": (_KEEPER, (30.0, 20.0), (23.0, 36.0), (30.0, 35.0), (37.0, 36.0)),
    },
    4: {
        "1-2": (_KEEPER, (30.0, 20.0), (25.5, 35.0), (34.5, 35.0)),
        "2-1": (_KEEPER, (20.0, 19.0), (40.0, 19.0), (30.0, 35.0)),
        "3-0": (_KEEPER, (23.0, 20.0), (30.0, 25.0), (37.0, 20.0)),
    },
    3: {
        "1-1": (_KEEPER, (25.0, 21.0), (32.0, 35.0)),
        "2-0": (_KEEPER, (25.0, 20.0), (35.0, 20.0)),
        "0-2": (_KEEPER, (26.0, 35.0), (34.0, 35.0)),
    },
}


def team(size: int, formation: str, seat: int) -> tuple[Pose, ...]:
    """Seat 1 stands on the same places turned half round."""
    places = FORMATIONS[size][formation]
    return tuple((WIDTH - x, LENGTH - y, 0.0) if seat else (x, y, 0.0) for x, y in places)


def bodies_of(seat: int, size: int) -> range:
    """A team's numbers among the bodies: the ball is 0, and seat 0's pieces come next."""
    return range(1 + seat * size, 1 + (seat + 1) * size)
