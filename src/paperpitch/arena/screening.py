"""Telling a side that plays badly from one that cannot play at all."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from paperpitch.arena.contract import Fault, Side, Transcript
from paperpitch.arena.match import Played

T = TypeVar("T")

_TRIES = 2
"""One from each seat."""
_LATE_TRIES = 10
"""A strict clock can catch a sound bot's start by chance."""


class CannotPlay(ValueError):
    """A side has failed in each of its first games without one legal answer."""

    def __init__(self, name: str, fault: Fault, transcript: Transcript | None) -> None:
        super().__init__(f"{name} never made a move, so there is no result: {fault.detail}")
        self.log = transcript.errors.decode(errors="replace") if transcript else ""


def screened(
    results: Iterable[T],
    unpack: Callable[[T], tuple[Sequence[Side], Played]],
    earlier: Iterable[T] = (),
) -> Iterator[T]:
    """The same results, held back while a side that has failed has yet to make its first move."""
    proven = {
        side.name
        for sides, played in map(unpack, earlier)
        for side, effort in zip(sides, played.efforts, strict=True)
        if effort.answer_seconds
    }
    failures: dict[str, list[CannotPlay]] = defaultdict(list)
    held: list[T] = []
    for result in results:
        sides, played = unpack(result)
        for side, effort in zip(sides, played.efforts, strict=True):
            if effort.answer_seconds:
                proven.add(side.name)
                failures.pop(side.name, None)
        if played.fault and played.winning_side is not None:
            loser = 1 - played.winning_side
            if (name := sides[loser].name) not in proven:
                failures[name].append(
                    CannotPlay(name, played.fault, played.efforts[loser].transcript)
                )
                if len(failures[name]) >= (_LATE_TRIES if played.fault.cause == "late" else _TRIES):
                    raise failures[name][-1]
        held.append(result)
        if not failures:
            yield from held
            held.clear()
    if failures:
        raise next(iter(failures.values()))[-1]
