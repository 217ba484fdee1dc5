"""Resigning, aborting, and playing again."""

import hashlib
import random

from paperpitch.i18n.message import Message
from paperpitch.server.tables.events import Corrected, Ended, Opened
from paperpitch.server.tables.moment import Moment
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.seating import absent_seats, acting_seat, draw_options
from paperpitch.server.tables.table import Table


def check_running(table: Table) -> None:
    if table.outcome:
        raise Refused("game-over", Message("the game is over"))


def ended(table: Table, winner: int | None, reason: str, moment: Moment) -> Ended:
    return Ended(winner, reason, moment.downtime_since(table.clocks.since))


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
    waits_for_another = any(table.seats[seat] != player for seat in table.clocks.absent)
    if table.moved and not waits_for_another:
        raise Refused("too-late", Message("a game can be aborted only before its first move"))
    return ended(table, None, "aborted", moment)


def decline_challenge(table: Table, player: str, moment: Moment) -> Ended | None:
    """None when the table has closed already."""
    if table.invited != player:
        raise Refused("not-allowed", Message("no challenge waits for you at this table"))
    return None if table.outcome else ended(table, None, "declined", moment)


def withdraw(table: Table, player: str, resign: bool, moment: Moment) -> Ended | None:
    """For a player who is deleted or banned: aborts a game in which they never moved.

    Any other game is resigned if `resign` is set, and otherwise goes on.
    """
    seats = table.held_by(player)
    if table.outcome or not (seats or player == table.host):
        return None
    if len(seats) == 1 and (table.terms.event or seats[0] in table.moved):
        return ended(table, 1 - seats[0], "resigned", moment) if resign else None
    return ended(table, None, "aborted", moment)


def rule(table: Table, winner: int | None, reason: str, moment: Moment) -> Ended | Corrected | None:
    """An organiser's result, for a running game or a finished one. None when it is so already."""
    if not table.terms.event:
        raise Refused("not-allowed", Message("only a tournament game can be ruled on"))
    if table.outcome is None:
        return ended(table, winner, reason, moment)
    return None if table.outcome == (winner, reason) else Corrected(winner, reason)


def rematch(table: Table, player: str | None, rng: random.Random) -> Opened:
    """The same game and terms with the seats swapped. Only `player`, who accepts, is there yet."""
    options = {**table.state.options, **({} if table.set_up else draw_options(table.game, rng))}
    seats = list(reversed(table.seats))
    absent = absent_seats(seats, [player])
    return Opened(
        table.game.name, options, table.host, seats, *table.terms, absent, position=table.position
    )


def rematch_id(table_id: str) -> str:
    """Follows from the old id, so that no race or retry opens two tables and holds two stakes."""
    return hashlib.sha256(f"rematch of {table_id}".encode()).hexdigest()[:18]
