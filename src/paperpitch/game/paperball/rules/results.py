"""A move's stored result: all that is needed to apply the move without physics or layouts.

The text is `VERSION;MILLISECONDS;TOUCH;LINE;REST;PLACED`, and every later version must read it. So
nothing here may depend on a constant that can be tuned. docs/paperball.md describes the fields.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paperpitch.game.paperball.rules.layout import Pose
from paperpitch.game.paperball.rules.referee import NOBODY, Boundary
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import IllegalMove

Changes = tuple[tuple[int, Pose], ...]
"""Bodies by number, each with its new pose."""

_PER_UNIT, _PER_DEGREE = 100, 10
_LINES = {line.word: line for line in Boundary}
_CHANGE = r"[0-9]{1,2}:-?[0-9]{1,5},-?[0-9]{1,5},[0-9]{1,4}"
_CHANGES = rf"((?:{_CHANGE}(?:/{_CHANGE}){{0,10}})?)"
_RESULT = re.compile(
    rf"([0-9]{{1,4}});([0-9]{{1,5}});([-01]);({'|'.join(_LINES)});{_CHANGES};{_CHANGES}"
)
# Every centre is on the 60 by 100 pitch, but that of a ball that is astride a line or out.
_BALL_MARGIN = 20


class Result(NamedTuple):
    version: int
    """Of the physics that played the move."""
    milliseconds: int = 0
    touch: int = NOBODY
    """The seat that touched the ball last."""
    line: Boundary = Boundary.NONE
    rest: Changes = ()
    """Where the bodies that moved came to rest."""
    placed: Changes = ()
    """What was then put down by hand: a line-up, an arrangement or a set play."""

    def __str__(self) -> str:
        touch = "-" if self.touch == NOBODY else self.touch
        fields = self.version, self.milliseconds, touch, self.line.word
        return ";".join([*map(str, fields), _written(self.rest), _written(self.placed)])


def read(text: str, bodies: int) -> Result:
    found = _RESULT.fullmatch(text)
    if found is None:
        raise IllegalMove(Message("the stored result {result} is malformed", result=quoted(text)))
    version, milliseconds, touch, line, rest, placed = found.groups()
    seat = NOBODY if touch == "-" else int(touch)
    changes = _changes(rest, bodies), _changes(placed, bodies)
    return Result(int(version), int(milliseconds), seat, _LINES[line], *changes)


def misfit() -> IllegalMove:
    return IllegalMove(Message("the stored result does not fit this move"))


def on_grid(pose: Pose) -> Pose:
    """The pose that a result gives back after storing this one."""
    return pose_at(*places_of(pose))


def changes(before: Sequence[Pose], after: Sequence[Pose]) -> Changes:
    pairs = enumerate(zip(before, after, strict=True))
    return tuple((body, on_grid(new)) for body, (old, new) in pairs if old != new)


def applied(poses: Sequence[Pose], changed: Changes) -> tuple[Pose, ...]:
    return tuple((dict(enumerate(poses)) | dict(changed)).values())


def places_of(pose: Pose) -> tuple[int, int, int]:
    x, y, angle = pose
    turn = 360 * _PER_DEGREE
    return round(x * _PER_UNIT), round(y * _PER_UNIT), round(angle * _PER_DEGREE) % turn


def pose_at(x: int, y: int, angle: int) -> Pose:
    return x / _PER_UNIT, y / _PER_UNIT, angle / _PER_DEGREE


def _written(changed: Changes) -> str:
    return "/".join("{}:{},{},{}".format(body, *places_of(pose)) for body, pose in changed)


def _changes(text: str, bodies: int) -> Changes:
    changed: list[tuple[int, Pose]] = []
    for change in filter(None, text.split("/")):
        body, *places = map(int, re.split("[:,]", change))
        x, y, angle = pose = pose_at(*places)
        margin = 0 if body else _BALL_MARGIN
        on_desk = -margin <= x <= 60 + margin and -margin <= y <= 100 + margin and angle < 360
        if not on_desk or body >= bodies or (changed and body <= changed[-1][0]):
            raise misfit()
        changed.append((body, pose))
    return tuple(changed)
