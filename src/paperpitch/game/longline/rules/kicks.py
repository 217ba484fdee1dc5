"""Rules 4, 5 and 7: where a penalty kick flies, and which kicks may be taken."""

from contextlib import suppress
from typing import NamedTuple

from paperpitch.game.longline.rules.pitch import OFFSETS, Pitch
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.compass import DIGITS, STEPS
from paperpitch.rules.errors import IllegalMove

KICKS = tuple(f"p{digit}" for digit in DIGITS)
REASONS = ("stuck", "used-dot", "still-stuck")


class Penalty(NamedTuple):
    """A kick that is due."""

    why: str
    """`stuck` for the first of a series; then `used-dot` or `still-stuck`, as in rule 6."""
    starts: tuple[int, ...]
    """Where each kick of the series started. The last is the ball, where this one will."""


def flight(pitch: Pitch, penalty: Penalty, kick: str) -> str:
    """The spans of a kick. Raises `IllegalMove` if it may not be taken."""
    if kick not in KICKS:
        raise IllegalMove(
            Message("a penalty is due, so kick with p0 to p7, not {move}", move=quoted(kick))
        )
    dot, direction, spans = penalty.starts[-1], KICKS.index(kick), ""
    while len(spans) < pitch.penalty and dot not in pitch.nets:
        dot += OFFSETS[direction]
        spans += DIGITS[direction]
        if dot in pitch.posts and pitch.post_bounce:
            direction = _bounce(direction, spans_left=pitch.penalty - len(spans))
        elif dot in pitch.boundary:
            raise IllegalMove(Message("a kick may not touch the boundary"))
    if dot in penalty.starts:
        raise IllegalMove(Message("a kick may not end where a kick of the same series started"))
    return spans


def legal_kicks(pitch: Pitch, penalty: Penalty) -> dict[str, str]:
    """Each kick that may be taken, with its spans."""
    kicks = {}
    for kick in KICKS:
        with suppress(IllegalMove):
            kicks[kick] = flight(pitch, penalty, kick)
    return kicks


def _bounce(direction: int, spans_left: int) -> int:
    """Rule 5: a post turns north into south and south into north, and keeps the sideways part."""
    dx, dy = STEPS[direction]
    if dy == 0:
        raise IllegalMove(Message("a kick may not meet a post while running east or west"))
    if spans_left == 0:
        raise IllegalMove(Message("a kick may not end on a post"))
    return STEPS.index((dx, -dy))
