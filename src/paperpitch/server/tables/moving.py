"""Making a move, exactly once."""

from itertools import chain

from paperpitch.i18n.message import Message
from paperpitch.rules.contract import State
from paperpitch.server.tables.ending import check_running
from paperpitch.server.tables.events import Moved
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Played, Table


def repeated(table: Table, seat: int, move: str, number: int) -> Played | None:
    """The move, if it is in the log already. A new one must be in turn and next in number."""
    if number < table.next_numbers[seat]:
        earlier = played_as(table, seat, number)
        if earlier and earlier.move.text == move:
            return earlier
    check_running(table)
    if number != table.next_numbers[seat]:
        raise wrong_number(table, seat, number)
    if seat not in table.to_move:
        raise Refused("not-your-turn", Message("it is not your turn"))
    return None


def wrong_number(table: Table, seat: int, number: int) -> Refused:
    cause = Message(
        "your next move is number {expected}, not {number}",
        expected=table.next_numbers[seat],
        number=number,
    )
    return Refused("wrong-number", cause)


def played_as(table: Table, seat: int, number: int) -> Played | None:
    latest_first = chain(table.sealed, chain.from_iterable(reversed(table.steps)), table.undone)
    return next((p for p in latest_first if (p.move.seat, p.number) == (seat, number)), None)


def moved(seat: int, move: str, after: State, excused: float = 0) -> Moved:
    winner, reason = after.outcome or (None, None)
    return Moved(seat, move, after.stored_result, winner, reason, excused)
