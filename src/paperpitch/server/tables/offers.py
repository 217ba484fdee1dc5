"""Offers of a draw, a takeback or a rematch, which need both seats' consent.

A command's `accept` says what its sender meant. True only accepts, and False only offers. With
None, to offer what the other side has offered is to accept it.
"""

from collections.abc import Collection

from paperpitch.i18n.message import Message
from paperpitch.rules.contract import SEATS
from paperpitch.server.tables.ending import check_running, ended
from paperpitch.server.tables.events import Declined, Ended, Offer, Offered, TakenBack
from paperpitch.server.tables.moment import Moment
from paperpitch.server.tables.moving import played_as, wrong_number
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import REMATCH_OFFER_SECONDS, Table

_REMATCH_OFFERS = 3


def draw(
    table: Table, seat: int, moment: Moment, accept: bool | None = None
) -> Offered | Ended | None:
    if table.outcome == (None, "agreed"):
        return None
    check_running(table)
    if table.has_computer:
        raise Refused("not-allowed", Message("the computer plays every game to its end"))
    if agreed(table, seat, "draw", accept):
        return ended(table, None, "agreed", moment)
    return _offer(table, seat, "draw")


def takeback(
    table: Table, seat: int, number: int | None, moment: Moment, accept: bool | None = None
) -> Offered | TakenBack | None:
    """Back to before the asker's last turn. With `number`, a repeat takes back no second one."""
    if number is not None and number != table.next_numbers[seat]:
        if number < table.next_numbers[seat] and not played_as(table, seat, number):
            return None
        raise wrong_number(table, seat, number)
    check_running(table)
    if not table.terms.casual:
        raise Refused("not-allowed", Message("a rated, staked or tournament game has no takebacks"))
    if accept is False and table.offers.get("takeback") == 1 - seat:
        # The two wishes are for different turns, so one is not the other's answer.
        raise Refused("crossed-offer", Message("the other side has just asked for a takeback"))
    granted = agreed(table, seat, "takeback", accept)
    asker = table.offers.get("takeback", seat)
    steps = _steps_before_turn(table, table.held_by(table.seats[asker]))
    return _taken_back(table, steps, moment) if granted else _offer(table, seat, "takeback")


def rematch(table: Table, seat: int) -> Offered | None:
    """The offer alone: once it is `agreed`, the next table must be opened."""
    return _offer(table, seat, "rematch", _REMATCH_OFFERS)


def check_rematch(table: Table) -> None:
    if not table.outcome:
        raise Refused("not-over", Message("the game is not over yet"))
    if table.terms.event:
        raise Refused("not-allowed", Message("a tournament game has no rematch"))
    if table.terms.rated and table.has_computer:
        raise Refused("not-allowed", Message("the ladder makes its own pairings"))


def decline(table: Table, seat: int, offer: Offer) -> Declined | None:
    return Declined(seat, offer) if offer in table.offers else None


def lapse_rematch(
    table: Table, moment: Moment, connected: Collection[str | None]
) -> Declined | None:
    """Withdraws an offer whose maker has no socket, once it is old or the server has been down."""
    seat = table.offers.get("rematch")
    if seat is None or table.seats[seat] in connected:
        return None
    old = moment.now > table.offered_at + REMATCH_OFFER_SECONDS
    return Declined(seat, "rematch") if old or moment.downtime_since(table.offered_at) else None


def agreed(table: Table, seat: int, offer: Offer, accept: bool | None = None) -> bool:
    """Whether this seat's command completes an agreement."""
    if table.offers.get(offer) == 1 - seat or table.one_screen or table.has_computer:
        return True
    if accept:
        raise Refused("no-offer", Message("that offer has been withdrawn"))
    return False


def _offer(table: Table, seat: int, offer: Offer, times: int = 1) -> Offered | None:
    if table.offers.get(offer) == seat:
        return None
    if table.asked.count(Offered(seat, offer)) >= times:
        raise Refused("asked-already", Message("you have asked that already"))
    return Offered(seat, offer)


def _taken_back(table: Table, steps: int, moment: Moment) -> TakenBack:
    turns = [p.move.seat for step in table.steps[steps:] for p in step if not p.mid_turn]
    counts = [0 if seat == table.computer else turns.count(seat) for seat in SEATS]
    returned = table.clocks.increments_returned(counts, table.timed, moment)
    return TakenBack(steps, moment.downtime_since(table.clocks.since), returned)


def _steps_before_turn(table: Table, seats: list[int]) -> int:
    steps = table.steps
    for index in reversed(range(len(steps))):
        if table.sealed or len(steps[index]) > 1:
            break
        begins_turn = index == 0 or not steps[index - 1][-1].mid_turn
        if begins_turn and steps[index][0].move.seat in seats:
            return index
    if table.sealed or any(len(step) > 1 for step in steps):
        raise Refused("too-late", Message("a takeback cannot go back past a secret choice"))
    raise Refused("no-move", Message("you have no move to take back"))
