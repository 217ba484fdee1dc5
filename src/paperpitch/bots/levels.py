"""The names of the built-in bots, which the library, the commands and the arcade share."""

import re

from paperpitch.bots.contract import LEVELS, Level
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import plain

_RATED = re.compile("rating([0-9]{1,5})")


def name_of(level: Level) -> str:
    return level if isinstance(level, str) else f"level{level}"


_BY_NAME = {word: level for level in LEVELS for word in (str(level), name_of(level))}


def level_if_any(given: object) -> Level | None:
    """3, "3" and "level3" are one level."""
    given = plain(given)
    word = str(given).strip().lower() if type(given) in (int, str) else ""
    return word if _RATED.fullmatch(word) else _BY_NAME.get(word)


def level_named(given: object) -> Level:
    if (level := level_if_any(given)) is None:
        raise InvalidOptions(
            Message(
                'level must be 1 to 5, "random", "greedy" or a rating such as "rating1300",'
                " not {level}",
                level=quoted(given),
            )
        )
    return level


def rating_of(level: Level) -> int | None:
    """Of a bot that plays like people."""
    found = _RATED.fullmatch(str(level))
    return int(found[1]) if found else None
