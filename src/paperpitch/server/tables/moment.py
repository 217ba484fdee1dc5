"""The time, as it is passed to a table."""

from typing import NamedTuple


class Outage(NamedTuple):
    """A span in which no process of the server was up."""

    began: float
    ended: float


class Moment(NamedTuple):
    now: float
    """Seconds since 1970."""
    outages: tuple[Outage, ...] = ()
    """Oldest first."""

    def downtime_since(self, then: float) -> float:
        seconds = 0.0
        for began, ended in reversed(self.outages):
            if ended <= then:
                break
            seconds += ended - max(began, then)
        return seconds

    def uptime_since(self, then: float) -> float:
        """Below zero if `then` is still to come."""
        return self.now - then - self.downtime_since(then)
