"""What a table is played for, and against what clock. No game's rules know of these."""

from typing import NamedTuple

from paperpitch.i18n.message import Message
from paperpitch.rules.errors import InvalidOptions
from paperpitch.server.tables.clock import DEFAULT, clock_named

HIGHEST_STAKE = 100_000


class Terms(NamedTuple):
    clock: str = DEFAULT
    """A name that `clock_named` knows."""
    rated: bool = False
    stake: int = 0
    """The play chips that each seat puts in."""
    listed: bool = False
    event: str | None = None
    """The id of the tournament that paired the players."""

    @property
    def casual(self) -> bool:
        return not (self.rated or self.stake or self.event)


USUAL = Terms()


class SetUp(NamedTuple):
    """A start other than the usual one."""

    position: str
    host_seat: int | None = None


def check_terms(terms: Terms) -> None:
    clock = clock_named(terms.clock)
    if not 0 <= terms.stake <= HIGHEST_STAKE:
        raise InvalidOptions(Message("a stake is from 0 to {highest} chips", highest=HIGHEST_STAKE))
    # Otherwise the side that is losing need never move again.
    if clock is None and not terms.casual:
        raise InvalidOptions(Message("a rated, staked or tournament game needs a clock"))
    if clock and clock.slow and terms.event:
        raise InvalidOptions(Message("a tournament's clock cannot be in days"))
