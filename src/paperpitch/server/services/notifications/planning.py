"""Which notices an event calls for, and whether each is still true when it falls due."""

from collections.abc import Iterator
from functools import partial

from paperpitch.server.store import Connection
from paperpitch.server.store import notifications as stored
from paperpitch.server.store.appending import SqlStep
from paperpitch.server.store.notifications import Notice
from paperpitch.server.tables import timing
from paperpitch.server.tables.events import Event, Moved, SeatMoved, ends_game
from paperpitch.server.tables.moment import Moment
from paperpitch.server.tables.table import Table

# An open page takes its player to a new game by itself, and is given this long to do it.
_ARRIVING_SECONDS = 5
_LONGEST_WARNING = 12 * 3600


def hook(table: Table, event: Event) -> SqlStep | None:
    """Notices are stored with their event, so a restart loses none."""
    if event.fact.kind not in ("opened", "seated") and not table.slow:
        return None
    return (
        partial(_store, table, event)
        if table.invited or table.clocks.absent or table.slow
        else None
    )


def seconds_until_true(notice: Notice, table: Table, moment: Moment) -> float | None:
    """0 if it can be sent now, and None if it never will be. An outage puts deadlines off."""
    if notice.kind == "challenge":
        return 0 if table.invited == notice.player and not table.outcome else None
    if notice.player not in table.seats or bool(table.outcome) != (notice.kind == "over"):
        return None
    seat = table.seats.index(notice.player)
    mine = seat in table.to_move
    match notice.kind:
        case "begun":
            return None if table.has_come(seat) else 0
        case "turn":
            return 0 if mine else None
        case "reminder":
            return (
                max(0, timing.seconds_left(table, seat, moment) - _warning(table)) if mine else None
            )
        case "claim":
            return None if mine else max(0, timing.seconds_left(table, 1 - seat, moment))
        case "over":
            return 0


def _store(table: Table, event: Event, connection: Connection) -> None:
    if isinstance(event.fact, SeatMoved):
        return stored.move_notices(connection, event.fact.old, event.fact.new, table.id)
    if ends_game(event.fact):
        stored.forget_table(connection, table.seats, table.id)
    for notice in _news(table, event):
        if stored.subscriptions_of(connection, notice.player):
            stored.schedule(connection, notice)
    # These wait for days, in which their player may yet subscribe.
    for notice in _deadlines(table):
        if notice.due_at > event.at:
            stored.schedule(connection, notice)
    return None


def _news(table: Table, event: Event) -> Iterator[Notice]:
    fact, at = event.fact, event.at
    if table.invited and event.seq == 1:
        yield Notice(table.invited, table.id, "challenge", at)
    for seat, player in enumerate(table.seats):
        is_mover = isinstance(fact, Moved) and fact.seat == seat
        if fact.kind in ("opened", "seated") and not table.has_come(seat):
            yield Notice(player, table.id, "begun", at + _ARRIVING_SECONDS)
        elif ends_game(fact) and not is_mover:
            yield Notice(player, table.id, "over", at)
        # The first of two secret moves gives nobody a new turn.
        elif isinstance(fact, Moved) and seat in table.to_move and not (is_mover or table.sealed):
            yield Notice(player, table.id, "turn", at)


def _deadlines(table: Table) -> Iterator[Notice]:
    for seat in table.to_move if table.slow else ():
        deadline = table.clocks.since + table.clocks.left[seat]
        yield Notice(table.seats[seat], table.id, "reminder", deadline - _warning(table))
        yield Notice(table.seats[1 - seat], table.id, "claim", deadline)


def _warning(table: Table) -> float:
    assert table.clock
    return min(table.clock.seconds / 4, _LONGEST_WARNING)
