"""A table's two clocks: whose runs, what each has left, and how every event changes that."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from paperpitch.rules.contract import SEATS, State
from paperpitch.server.tables.clock import Clock
from paperpitch.server.tables.moment import Moment

NO_SHOW_SECONDS = 60
"""How long a tournament waits for a player who is to move and has not come."""
_LEAST_AFTER_TAKEBACK = 5
"""Seconds. Giving increments back never leaves a seat with less."""


@dataclass(slots=True)
class Clocks:
    """Never changed once made. Methods take `waiting`, the seats that the table waits for."""

    control: Clock | None
    left: tuple[float, ...]
    """Each seat's seconds at `since`, or nothing without a clock. Below zero is late.

    The wait for an absent seat is counted here too, and is given back when it arrives.
    """
    since: float
    """When the wait for the next move, or for a guest, began or will begin."""
    watched_at: float
    """When the last move will have been watched to its end."""
    absent: tuple[int, ...]
    """The seats whose players have not come since the game began."""
    tournament: bool

    @classmethod
    def start(
        cls, control: Clock | None, at: float, absent: Collection[int], tournament: bool
    ) -> Self:
        left = (control.seconds, control.seconds) if control else ()
        return cls(control, left, at, at, SEATS if tournament else tuple(absent), tournament)

    @property
    def allowed(self) -> tuple[float, ...]:
        """The seconds after `since` at which each seat is late."""
        if not (self.tournament and self.absent and self.control):
            return self.left
        grace = NO_SHOW_SECONDS - self.control.seconds
        return tuple(left + grace * (seat in self.absent) for seat, left in enumerate(self.left))

    @property
    def shown(self) -> tuple[float, ...]:
        """Outside a tournament, an absent seat's clock stands full."""
        if not (self.absent and self.control):
            return self.left
        if self.tournament:
            return self.allowed
        full = self.control.seconds
        return tuple(full if seat in self.absent else left for seat, left in enumerate(self.left))

    def running(self, waiting: list[int]) -> list[int]:
        if self.tournament or not self.absent:
            return waiting
        return [seat for seat in waiting if seat not in self.absent]

    def late(self, waiting: list[int], moment: Moment) -> list[int]:
        used, allowed = moment.uptime_since(self.since), self.allowed
        return [seat for seat in waiting if used > max(allowed[seat], 0)]

    def excused(self, arrival: Moment, now: float) -> float:
        """The seconds that a move is not charged for: outages, and the server's own work on it."""
        worked = now - (arrival.now if arrival.now > self.since else self.since)
        down = arrival.downtime_since(self.since) if arrival.outages else 0
        return _rounded(down + worked if worked > 0 else down)

    def on_arrival(self, seat: int) -> float | None:
        """What the seat's clock starts from."""
        if self.control is None:
            return None
        return self.control.seconds if seat in self.absent else self.left[seat]

    def after_arrival(
        self, seat: int, left: float | None, waiting: list[int], at: float, excused: float
    ) -> Self:
        absent = tuple(other for other in self.absent if other != seat)
        if left is None:
            return replace(self, absent=absent)
        # Both clocks count from one `since`, so any other that runs is read as this one starts.
        read = self.restarted(waiting, at, excused) if seat in waiting else self
        both = tuple(left if other == seat else had for other, had in enumerate(read.left))
        return replace(read, left=both, absent=absent)

    def restarted(self, waiting: list[int], at: float, excused: float) -> Self:
        """Charges the wait so far, and counts on from `at`."""
        left = tuple(self._charged(waiting, at - excused))
        return replace(self, left=left, since=max(self.since, at))

    def after_move(
        self, seat: int, after: State, at: float, excused: float, charged: bool
    ) -> "Clocks":
        """`charged` is false for a computer. To move is also to arrive."""
        control, left, absent = self.control, self.left, self.absent
        if control and charged:
            both = self._charged((seat,), at - excused)
            if seat in absent:
                both[seat] = control.seconds
            if not after.mid_turn and not after.outcome:
                both[seat] = control.after_turn(both[seat])
            left = tuple(both)
        if absent:
            absent = tuple(other for other in absent if other != seat)
        if after.sealed:
            return Clocks(control, left, self.since, self.watched_at, absent, self.tournament)
        watch = after.watch_seconds
        # A program may answer before the move that it answers has been watched.
        since = _rounded(max(at, self.watched_at) + watch)
        return Clocks(control, left, since, at + watch, absent, self.tournament)

    def increments_returned(
        self, turns: list[int], waiting: list[int], moment: Moment
    ) -> list[float]:
        """The seconds that each seat gives back with that many of its turns."""
        if not self.control or not self.control.increment:
            return [0, 0]
        left = self._charged(waiting, self.since + moment.uptime_since(self.since))
        spare = [max(0, round(seconds - _LEAST_AFTER_TAKEBACK, 3)) for seconds in left]
        return [min(turns[seat] * self.control.increment, spare[seat]) for seat in SEATS]

    def after_takeback(
        self, returned: list[float], waiting: list[int], at: float, excused: float
    ) -> Self:
        left = self._charged(waiting, at - excused)
        if self.control and self.control.increment is None:
            left = [self.control.seconds for _ in SEATS]
        kept = tuple(round(had - back, 3) for had, back in zip(left, returned, strict=False))
        return replace(self, left=kept, since=at, watched_at=at)

    def stopped(self, waiting: list[int], at: float, excused: float) -> Self:
        return replace(self, left=tuple(self._charged(waiting, at - excused)))

    def _charged(self, seats: Collection[int], until: float) -> list[float]:
        left = list(self.left)
        for seat in seats:
            left[seat] = _rounded(left[seat] - max(0, until - self.since))
        return left


def _rounded(seconds: float) -> float:
    """To milliseconds. Every move needs three of these, and `round(seconds, 3)` is slow."""
    return round(seconds * 1000) / 1000
