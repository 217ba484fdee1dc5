"""A time control, which is known by its name: `120s/move`, `3d/move`, `5+3` or `none`.

`clocks.py` has the running clocks of a table.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import InvalidOptions

DEFAULT = "120s/move"
NONE = "none"

SECONDS_A_MOVE = range(5, 3601)
DAYS_A_MOVE = range(1, 15)
DAY = 24 * 3600
MINUTES = range(1, 181)
INCREMENTS = range(181)

_NUMBER = "(0|[1-9][0-9]{0,3})"


class Clock(NamedTuple):
    seconds: int
    """What each seat starts with."""
    increment: int | None
    """The seconds gained by a turn; None when every turn starts afresh."""

    @property
    def slow(self) -> bool:
        return self.seconds >= DAY

    def after_turn(self, left: float) -> float:
        return self.seconds if self.increment is None else max(left, 0) + self.increment


@lru_cache
def clock_named(name: str) -> Clock | None:
    if name == NONE:
        return None
    if (found := re.fullmatch(f"{_NUMBER}s/move", name)) and int(found[1]) in SECONDS_A_MOVE:
        return Clock(int(found[1]), None)
    if (found := re.fullmatch(f"{_NUMBER}d/move", name)) and int(found[1]) in DAYS_A_MOVE:
        return Clock(DAY * int(found[1]), None)
    if found := re.fullmatch(rf"{_NUMBER}\+{_NUMBER}", name):
        minutes, increment = map(int, found.groups())
        if minutes in MINUTES and increment in INCREMENTS:
            return Clock(60 * minutes, increment)
    raise InvalidOptions(
        Message(
            "a clock is none, 5s/move to 3600s/move, 1d/move to 14d/move, or minutes plus"
            " increment from 1+0 to 180+180, not {name}",
            name=quoted(name),
        )
    )
