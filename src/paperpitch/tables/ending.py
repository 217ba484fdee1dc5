"""Resigning, aborting, and playing again."""

import hashlib
import random

from paperpitch.i18n.message import Message
from paperpitch.tables.events import Ended, Opened
from paperpitch.tables.moment import Moment
from paperpitch.tables.refusal import Refused
from paperpitch.tables.seating import acting_seat, draw_options
from paperpitch.tables.table import Table


def check_running(table: Table) -> None:
    if table.outcome:
        raise Refused("game-over", Message("the game is over"))


def ended(table: Table, winner: int | None, reason: str, moment: Moment) -> Ended:
    return Ended(winner, reason, moment.downtime_since(table.since))


def resign(table: Table, seat: int, moment: Moment) -> Ended | None:
    """None when this seat has resigned already."""
    if table.outcome == (1 - seat, "resigned"):
        return None
    check_running(table)
    return ended(table, 1 - seat, "resigned", moment)


def abort(table: Table, player: str | None, moment: Moment) -> Ended | None:
    """Either player may, and so may a host who still waits. None when it is aborted already."""
    if player != table.host and player not in table.seats:
        acting_seat(table, player, None)
    if table.outcome == (None, "aborted"):
        return None
    check_running(table)
    if table.terms.event:
        raise Refused("not-allowed", Message("a tournament game cannot be aborted"))
    if any(table.next_numbers):
        raise Refused("too-late", Message("a game can be aborted only before its first move"))
    return ended(table, None, "aborted", moment)


def rematch(table: Table, rng: random.Random) -> Opened:
    """The same game and terms with the seats swapped, and the drawn options drawn afresh."""
    options = {**table.state.options, **draw_options(table.game, rng)}
    return Opened(table.game.name, options, table.host, list(reversed(table.seats)), *table.terms)


def rematch_id(table: Table) -> str:
    """Follows from the old id, so that no race or retry opens two tables and holds two stakes."""
    return hashlib.sha256(f"rematch of {table.id}".encode()).hexdigest()[:18]
