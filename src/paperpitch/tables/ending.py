"""Resigning, and playing again."""

import random

from paperpitch.i18n.message import Message
from paperpitch.tables.events import Ended, Opened
from paperpitch.tables.holders import COMPUTERS
from paperpitch.tables.refusal import Refused
from paperpitch.tables.seating import draw_options
from paperpitch.tables.table import Table


def check_running(table: Table) -> None:
    if table.outcome:
        raise Refused("game-over", Message("the game is over"))


def resign(table: Table, seat: int) -> Ended | None:
    """None when this seat has resigned already."""
    if table.outcome == (1 - seat, "resigned"):
        return None
    check_running(table)
    return Ended(1 - seat, "resigned")


def rematch_agreed(table: Table, seat: int) -> bool:
    """Whether this seat's wish for a rematch is all that was missing."""
    if not table.outcome:
        raise Refused("not-over", Message("the game is not over yet"))
    other = table.seats[1 - seat]
    return table.rematch_offer == 1 - seat or other == table.seats[seat] or other in COMPUTERS


def rematch(table: Table, rng: random.Random) -> Opened:
    """The same game with the seats swapped, and the drawn options drawn afresh."""
    options = {**table.state.options, **draw_options(table.game, rng)}
    return Opened(table.game.name, options, table.host, list(reversed(table.seats)))
