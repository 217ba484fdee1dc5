"""Being late: the claim, and what a table does by itself when nobody moves."""

from collections.abc import Collection

from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Outcome
from paperpitch.server.tables.ending import check_running, ended
from paperpitch.server.tables.events import Ended
from paperpitch.server.tables.moment import Moment
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table

RETURN_SECONDS = 60
"""How long after an outage people may take to come back before they count as gone."""


def late(table: Table, moment: Moment) -> list[int]:
    return table.clocks.late(table.timed, moment)


def seconds_left(table: Table, seat: int, moment: Moment) -> float:
    """For a seat that is to move, at a table with a clock."""
    return table.clocks.allowed[seat] - moment.uptime_since(table.clocks.since)


def check_in_time(table: Table, moment: Moment) -> None:
    """Only a strict clock stops a late player."""
    if table.strict and late(table, moment):
        raise Refused("game-over", Message("time has run out"))


def claim(table: Table, seat: int, moment: Moment) -> Ended | None:
    """None when the claim has had its effect already."""
    if table.outcome == _time_loss_of(table, 1 - seat):
        return None
    check_running(table)
    overdue = late(table, moment)
    if table.strict and overdue:
        return _flag_fall(table, moment, [table.seats[seat]])
    if 1 - seat not in overdue:
        raise Refused("not-late", Message("the other side has not run out of time"))
    outcome = _time_loss_of(table, 1 - seat)
    if seat in overdue:
        raise Refused("both-late", Message("you are late too, so make your own choice first"))
    return ended(table, *outcome, moment)


def seconds_to_lapse(table: Table, moment: Moment) -> float | None:
    """Until the table stops waiting for a person; None if it is waiting for none."""
    if table.outcome or (table.computer_to_move is not None and not table.timed):
        return None
    seconds = max(table.patience, 0) - moment.uptime_since(table.clocks.since)
    if table.strict or not moment.outages:
        return seconds
    return max(seconds, moment.outages[-1].ended + RETURN_SECONDS - moment.now)


def lapse(table: Table, moment: Moment, present: Collection[str | None]) -> Ended | None:
    """The end of a table that nobody joined, that both have left, or whose strict clock ran out."""
    seconds = seconds_to_lapse(table, moment)
    if seconds is None or seconds >= 0:
        return None
    if table.strict:
        return _flag_fall(table, moment, present) if late(table, moment) else None
    if any(player in present for player in table.seats or [table.host]):
        return None
    # Over days, the one who waited may be no more at hand than the one who left.
    if table.slow and len(overdue := late(table, moment)) == 1:
        return ended(table, *_time_loss_of(table, overdue[0]), moment)
    return ended(table, None, "aborted", moment)


def _flag_fall(table: Table, moment: Moment, present: Collection[str | None]) -> Ended:
    """With no winner, both lose."""
    overdue = late(table, moment)
    allowed = table.clocks.allowed
    other = 1 - min(overdue, key=lambda seat: allowed[seat])
    together = other in overdue and allowed[0] == allowed[1]
    absent = table.terms.event and not table.has_come(other) and table.seats[other] not in present
    outcome = Outcome(None, "time") if together or absent else _time_loss_of(table, 1 - other)
    return ended(table, *outcome, moment)


def _time_loss_of(table: Table, seat: int) -> Outcome:
    """Outside a tournament, one who has never moved may never have seen the game."""
    if table.terms.event or seat in table.moved:
        return Outcome(1 - seat, "time")
    return Outcome(None, "aborted")
