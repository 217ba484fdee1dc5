"""A position as one line of text. docs/positions.md describes the format.

The line is `GAME.VERSION.OPTIONS`, followed by the game's own fields. Each game ends its fields
with one that has no valid prefix, so a line that was cut short is never another position.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import BadPosition
from paperpitch.rules.options import Option, Options, complete, value_from_text, value_to_text

VERSION = "1"
LONGEST = 50_000
"""In characters. A full sheet of the largest pitch takes less."""
NOTHING = "-"
"""The value of a field that is empty."""

_FORM = re.compile(r"([a-z0-9_]+)\.([0-9]+)\.([a-z0-9_-]*)\.([a-z0-9._-]*)", re.ASCII)


class Parts(NamedTuple):
    game: str
    options: str
    fields: list[str]


def joined(game: str, options: Options, fields: Iterable[str]) -> str:
    return ".".join([game, VERSION, listed(map(value_to_text, options.values())), *fields])


def listed(items: Iterable[object]) -> str:
    return "_".join(map(str, items)) or NOTHING


def items_of(field: str) -> list[str]:
    return [] if field == NOTHING else field.split("_")


def looks_like_one(text: str) -> bool:
    return _FORM.fullmatch(text.strip().lower()) is not None


def parts_of(text: str) -> Parts:
    if len(text) > LONGEST:
        raise BadPosition(Message("a position has {most} characters at most", most=LONGEST))
    found = _FORM.fullmatch(text.strip().lower())
    if found is None:
        raise BadPosition(
            Message("a position reads like bounce.1.8_10.04.0, not {text}", text=quoted(text))
        )
    game, version, options, fields = found.groups()
    if version != VERSION:
        raise BadPosition(
            Message(
                "the position is of version {given}; this paperpitch reads version {known}",
                given=quoted(version),
                known=VERSION,
            )
        )
    return Parts(game, options, fields.split("."))


def options_of(declared: tuple[Option, ...], field: str) -> Options:
    """An option that a later version declares comes last, and takes its default in older text."""
    values = items_of(field)
    if len(values) > len(declared):
        raise malformed("options", field)
    given = zip(declared, values, strict=False)
    return complete(declared, {option.name: value_from_text(text) for option, text in given})


def check_count(fields: Sequence[str], count: int) -> None:
    if len(fields) != count:
        raise BadPosition(
            Message(
                "the position should have {count} fields after its options, and has {given}",
                count=count,
                given=len(fields),
            )
        )


def numbers(name: str, field: str, count: int, low: int, high: int) -> list[int]:
    items = items_of(field)
    if len(items) != count or not all(re.fullmatch(r"-?[0-9]{1,9}", item) for item in items):
        raise malformed(name, field)
    if not all(low <= int(item) <= high for item in items):
        raise BadPosition(
            Message(
                "the position's {name} must be from {low} to {high}, not {given}",
                name=name,
                low=low,
                high=high,
                given=quoted(field),
            )
        )
    return [int(item) for item in items]


def number(name: str, field: str, high: int) -> int:
    return numbers(name, field, 1, 0, high)[0]


def score_of(field: str, target: int) -> tuple[int, int]:
    first, second = numbers("score", field, 2, 0, target)
    if first == second == target:
        raise BadPosition(Message("both sides cannot have the goals that win"))
    return first, second


def malformed(name: str, field: str) -> BadPosition:
    """`name` is the field's name in the docs, which is not translated."""
    return BadPosition(
        Message("the position's {name} cannot be {given}", name=name, given=quoted(field))
    )
