"""The lines of a position in a line game: a set of spans, and the field that spells it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from paperpitch.i18n.message import Message
from paperpitch.rules import position_text
from paperpitch.rules.compass import DIGITS, STEPS
from paperpitch.rules.errors import BadPosition

Point = tuple[int, int]
Span = tuple[Point, Point]
"""Two neighbouring dots, the lesser first."""
Run = tuple[Point, str]
"""A dot, and the compass digits of the spans that follow from it."""

_RUN = re.compile(r"(?:x([0-9]{1,2})y(-?[0-9]{1,2})d)?([0-7]+)")


def stepped(point: Point, digit: str) -> Point:
    dx, dy = STEPS[int(digit)]
    return point[0] + dx, point[1] + dy


def span_of(one: Point, other: Point) -> Span:
    return (one, other) if one < other else (other, one)


def spans_along(start: Point, digits: str) -> Iterator[Span]:
    for digit in digits:
        end = stepped(start, digit)
        yield span_of(start, end)
        start = end


def read(field: str, centre: Point) -> set[Span]:
    spans: set[Span] = set()
    for item in position_text.items_of(field):
        found = _RUN.fullmatch(item)
        if found is None:
            raise position_text.malformed("lines", item)
        x, y, digits = found.groups()
        spans.update(spans_along(centre if x is None else (int(x), int(y)), digits))
    return spans


def written(runs: Iterable[Run], centre: Point) -> str:
    return position_text.listed(
        digits if start == centre else "x{}y{}d{}".format(*start, digits) for start, digits in runs
    )


def exits_of(spans: Iterable[Span]) -> dict[Point, list[str]]:
    """For each dot, the compass digits of its spans, from the highest down."""
    exits: dict[Point, list[str]] = defaultdict(list)
    for one, other in spans:
        direction = STEPS.index((other[0] - one[0], other[1] - one[1]))
        exits[one].append(DIGITS[direction])
        exits[other].append(DIGITS[direction ^ 4])
    for digits in exits.values():
        digits.sort(reverse=True)
    return exits


def take_exit(exits: dict[Point, list[str]], point: Point) -> tuple[str, Point]:
    """Removes the dot's lowest span from both of its ends, and gives its digit and far end."""
    digit = exits[point].pop()
    end = stepped(point, digit)
    exits[end].remove(DIGITS[int(digit) ^ 4])
    return digit, end


def check_all_taken(exits: dict[Point, list[str]]) -> None:
    """Call it when every span that hangs together with the centre has been taken."""
    if left := [point for point, digits in exits.items() if digits]:
        raise BadPosition(
            Message("the line at {dot} is not joined to the centre", dot=str(min(left)))
        )


def off_the_pitch(span: Span) -> BadPosition:
    return BadPosition(
        Message("no line can be drawn from {start} to {end}", start=str(span[0]), end=str(span[1]))
    )
