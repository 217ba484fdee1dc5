"""The value of a position, for the seat to move.

An estimate lies between -1 and 1. A proof lies far outside: `WON - n` is a win within n turns,
counting both seats', and its negative a loss. No arithmetic turns one kind into the other.
"""

from paperpitch.jit.machine import inner

WON = 4096.0
SCORES_NOW = WON - 1
STUCK = -(WON - 1)
"""Every turn ends in a dead end or in the mover's own net."""
LOST_AT_ONCE = -(WON - 2)
"""A turn that leaves the opponent a goal."""
SUREST = 0.999
"""The furthest that an estimate goes."""


@inner
def is_proof(value: float) -> bool:
    return abs(value) > 1


@inner
def a_turn_earlier(value: float) -> float:
    """The value for the seat that played into the position."""
    if value > 1:
        return 1 - value
    return -1 - value if value < -1 else -value


@inner
def as_estimate(value: float) -> float:
    return min(max(value, -1.0), 1.0)
