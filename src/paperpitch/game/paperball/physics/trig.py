"""Sine and cosine from additions and multiplications, which give the same bits on every machine."""

import math

from paperpitch.jit.machine import inner

DEGREES = 180 / math.pi
"""In a radian."""

# Taylor's series, highest power first. Within 45° of zero the next terms are below 1e-16.
_SINE = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(7, -1, -1))
_COSINE = tuple((-1) ** k / math.factorial(2 * k) for k in range(8, -1, -1))


@inner
def sin_cos(degrees: float) -> tuple[float, float]:
    """Also the east and north parts of a step in that direction."""
    quarters = math.floor(degrees / 90 + 0.5)
    x = (degrees - 90 * quarters) / DEGREES
    square = x * x
    sin = cos = 0.0
    for term in _SINE:
        sin = sin * square + term
    for term in _COSINE:
        cos = cos * square + term
    sin *= x
    if quarters & 1:
        sin, cos = cos, -sin
    return (-sin, -cos) if quarters & 2 else (sin, cos)


@inner
def turned(x: float, y: float, sin: float, cos: float) -> tuple[float, float]:
    """A vector turned clockwise; so also from a body's own frame to the pitch's."""
    return x * cos + y * sin, y * cos - x * sin


@inner
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@inner
def moment(arm_x: float, arm_y: float, x: float, y: float) -> float:
    """How much a push (x, y) at the end of an arm turns it clockwise."""
    return arm_y * x - arm_x * y
