"""Choosing games by their players, ratings, date, result, or a position that they reach."""

import datetime
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from paperpitch.collection.facts import Facts, facts_of, same_name
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.rules import game_named
from paperpitch.rules.contract import SEATS, State
from paperpitch.rules.errors import InvalidOptions

Result = Literal["win", "loss", "draw", "unfinished"]
_SCORES: dict[str, float | None] = {"win": 1, "loss": 0, "draw": 0.5, "unfinished": None}


@dataclass(frozen=True, kw_only=True)
class Filter:
    """A test of a record: `filter(Filter(player="ola"), records)`. All that is given must hold."""

    game: str | None = None
    player: str | None = None
    opponent: str | None = None
    seat: int | None = None
    """The player's seat."""
    result: Result | None = None
    """The player's result. If no player, opponent or seat is named, it is seat 0's."""
    min_rating: int | None = None
    max_rating: int | None = None
    """Both sides must have a rating within these."""
    since: datetime.date | None = None
    until: datetime.date | None = None
    """Both days are included."""
    reaches: State | None = None
    """A position that comes up between two turns, by any order of moves."""
    or_mirror: bool = False
    """The mirror image of that position will do too."""

    def __post_init__(self) -> None:
        if self.game is not None:
            game_named(self.game)
        if self.result not in (None, *_SCORES):
            raise InvalidOptions(
                Message(
                    "a result is one of {names}, not {result}",
                    names=", ".join(get_args(Result)),
                    result=quoted(self.result),
                )
            )

    def __call__(self, record: Record) -> bool:
        return bool(self.seats_in(record))

    def seats_in(self, record: Record) -> list[int]:
        """The seats that the player could hold. There are none if the game does not pass."""
        facts = facts_of(record)
        if self.game not in (None, record.game) or not (self._rated(facts) and self._dated(facts)):
            return []
        seats = [seat for seat in SEATS if self._fits(facts, seat)]
        return seats if seats and self._is_reached(record) else []

    def _fits(self, facts: Facts, seat: int) -> bool:
        named = (self.player, facts.names[seat]), (self.opponent, facts.names[1 - seat])
        if not all(wanted is None or same_name(name, wanted) for wanted, name in named):
            return False
        unnamed = self.player is None and self.opponent is None and self.seat is None
        score = facts.score_of(0 if unnamed else seat)
        return self.seat in (None, seat) and (not self.result or score == _SCORES[self.result])

    def _rated(self, facts: Facts) -> bool:
        low, high = self.min_rating, self.max_rating
        return (low is None and high is None) or all(
            rating is not None
            and (low is None or low <= rating)
            and (high is None or rating <= high)
            for rating in facts.ratings
        )

    def _dated(self, facts: Facts) -> bool:
        if self.since is None and self.until is None:
            return True
        day = facts.date
        return day is not None and (self.since or day) <= day <= (self.until or day)

    def _is_reached(self, record: Record) -> bool:
        if self.reaches is None:
            return True
        return record.game == self.reaches.game and any(
            state.key in self._keys for state in record.positions()
        )

    @cached_property
    def _keys(self) -> list[Hashable]:
        assert self.reaches is not None
        mirror = game_named(self.reaches.game).mirror if self.or_mirror else None
        return [self.reaches.key, *([mirror.state(self.reaches).key] if mirror else [])]
