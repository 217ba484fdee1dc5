"""The settings of a match as a user gives them, checked and turned into sides and a `Match`."""

import hashlib
import math
import pickle
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from paperpitch.arena.book import Line, Source, read_book
from paperpitch.arena.clock import Clock
from paperpitch.arena.contract import Side
from paperpitch.arena.match import USUAL_OPENING_TURNS, Match
from paperpitch.arena.outside import Limits, Program
from paperpitch.arena.sides import BuiltIn, Own, side_named
from paperpitch.bots import checked_budget
from paperpitch.bots.contract import Bot, Budget, Level
from paperpitch.bots.levels import level_named, name_of
from paperpitch.bots.own import OwnPlayer, is_own, name_of_own
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import new
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import Value, plain

MOST_GAMES, MOST_JOBS, MOST_OPENING_TURNS = 10_000_000, 256, 100


@dataclass
class Terms:
    game: str
    options: Mapping[str, Value]
    games: int
    seconds: float | None = None
    nodes: int | None = None
    clock: str | None = None
    openings: int | None = None
    book: Source | None = None
    seed: int | None = None
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        self.options = {name: plain(value) for name, value in self.options.items()}
        self._start, self._budget = new(self.game, **self.options), self._checked_budget()
        self.games = _whole("games", self.games, 1, MOST_GAMES)
        if self.openings is not None:
            self.openings = _whole("openings", self.openings, 0, MOST_OPENING_TURNS)
        given = random.randrange(10**9) if self.seed is None else plain(self.seed)
        self._seed = _whole("seed", given, -(2**128), 2**128)

    def _checked_budget(self) -> Budget:
        if math.isnan(self.limits.patience):
            raise InvalidOptions(Message("the timeout must be a number"))
        if self.clock is not None and (self.seconds is not None or self.limits.strict):
            raise InvalidOptions(
                Message("give a clock for the game or a time for each turn, not both")
            )
        return checked_budget(self.seconds, self.nodes)

    @cached_property
    def _lines(self) -> tuple[Line, ...]:
        if self.book is None:
            return ()
        return read_book(self.book, self.game, self.options, self.openings, self._seed)

    def sides(
        self, given: Iterable[Level | OwnPlayer], names: Sequence[str] | None = None
    ) -> tuple[Side, ...]:
        sides = [self._side(one) for one in given]
        if names is None:
            return tuple(sides)
        if len(names) != len(sides) or isinstance(names, str):
            raise InvalidOptions(
                Message("names has one for each side, unlike {names}", names=quoted(names))
            )
        return tuple(replace(side, name=str(name)) for side, name in zip(sides, names, strict=True))  # type: ignore[type-var]

    def _side(self, given: Any) -> Side:
        if is_own(given):
            if isinstance(given, Bot) and getattr(given, "game", self.game) != self.game:
                raise InvalidOptions(
                    Message("this bot plays {own}, not {other}", own=given.game, other=self.game)
                )
            return Own(name_of_own(given), given)
        text = given if isinstance(given, str) else name_of(level_named(given))
        # A side must suit every set of options in the book.
        starts = {line.options: line for line in self._lines}.values()
        sides = [
            side_named(text, start, self._budget, self.limits)
            for start in [line.start(self.game) for line in starts] or [self._start]
        ]
        return sides[0]

    def match(self, sides: Sequence[Side]) -> Match:
        """Of the first two."""
        turns = USUAL_OPENING_TURNS if self.openings is None else self.openings
        clock = None if self.clock is None else Clock.from_text(self.clock)
        return Match(
            self.game,
            (sides[0], sides[1]),
            self.games,
            self._seed,
            self.options,
            0 if self._lines else turns,
            self._lines,
            clock,
        )

    def settings(self, sides: Sequence[Side]) -> dict[str, Any]:
        """All that settles the games, as JSON. A match that is resumed must have the same."""
        book = [(dict(options), *rest) for options, *rest in self._lines]
        return {
            "game": self.game,
            "options": dict(self.options),
            "sides": [_described(side) for side in sides],
            "seed": self._seed,
            "clock": self.clock,
            "openings": self.match(sides).opening_turns,
            "book": _digest([repr(book).encode()]) if book else None,
            "timeout": self.limits.patience,
            "strict": self.limits.strict,
        }


def _described(side: Side) -> list[Any]:
    if isinstance(side, BuiltIn):
        net = side.net and _digest(side.net[name].tobytes() for name in sorted(side.net))
        return [side.name, side.level, *vars(side.budget).values(), net]
    return [side.name, side.takes_openings, *(side.arguments if isinstance(side, Program) else ())]


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def checked_jobs(jobs: int, match: Match) -> int:
    jobs = min(_whole("jobs", jobs, 1, MOST_JOBS), match.games)
    for side in match.sides if jobs > 1 else ():
        try:
            pickle.dumps(side)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise InvalidOptions(
                Message(
                    "{name} cannot be pickled, so it can play only with jobs=1: {cause}",
                    name=side.name,
                    cause=str(error),
                )
            ) from error
    return jobs


def _whole(name: str, value: object, low: int, high: int) -> int:
    value = plain(value)
    if type(value) is not int or not low <= value <= high:
        raise InvalidOptions(
            Message(
                "{name} must be a whole number from {low} to {high}, not {value}",
                name=name,
                low=low,
                high=high,
                value=quoted(value),
            )
        )
    return value
