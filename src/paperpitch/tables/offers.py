"""What needs both seats' consent. To offer what the other side has offered is to accept it."""

from paperpitch.i18n.message import Message
from paperpitch.tables.ending import check_running, ended
from paperpitch.tables.events import Declined, Ended, Offer, Offered, TakenBack
from paperpitch.tables.holders import COMPUTERS
from paperpitch.tables.moment import Moment
from paperpitch.tables.moving import played_as, wrong_number
from paperpitch.tables.refusal import Refused
from paperpitch.tables.table import Table

_REMATCH_OFFERS = 3


def draw(table: Table, seat: int, moment: Moment) -> Offered | Ended | None:
    if table.outcome == (None, "agreed"):
        return None
    check_running(table)
    if table.has_computer:
        raise Refused("not-allowed", Message("the computer plays every game to its end"))
    if agreed(table, seat, "draw"):
        return ended(table, None, "agreed", moment)
    return _offer(table, seat, "draw")


def takeback(
    table: Table, seat: int, number: int | None, moment: Moment
) -> Offered | TakenBack | None:
    """Back to before the asker's last turn. With `number`, a repeat takes back no second one."""
    if number is not None and number != table.next_numbers[seat]:
        if number < table.next_numbers[seat] and not played_as(table, seat, number):
            return None
        raise wrong_number(table, seat, number)
    check_running(table)
    if not table.terms.casual:
        raise Refused("not-allowed", Message("a rated, staked or tournament game has no takebacks"))
    asker = table.offers.get("takeback", seat)
    steps = _steps_before_turn(table, table.held_by(table.seats[asker]))
    if agreed(table, seat, "takeback"):
        return TakenBack(steps, moment.downtime_since(table.since))
    return _offer(table, seat, "takeback")


def rematch(table: Table, seat: int) -> Offered | None:
    """The offer alone: once it is `agreed`, the next table must be opened."""
    return _offer(table, seat, "rematch", _REMATCH_OFFERS)


def check_rematch(table: Table) -> None:
    if not table.outcome:
        raise Refused("not-over", Message("the game is not over yet"))
    if table.terms.event:
        raise Refused("not-allowed", Message("a tournament game has no rematch"))


def decline(table: Table, seat: int, offer: Offer) -> Declined | None:
    return Declined(seat, offer) if offer in table.offers else None


def agreed(table: Table, seat: int, offer: Offer) -> bool:
    """Whether this seat's wish is all that was missing."""
    other = table.seats[1 - seat]
    return table.offers.get(offer) == 1 - seat or other == table.seats[seat] or other in COMPUTERS


def _offer(table: Table, seat: int, offer: Offer, times: int = 1) -> Offered | None:
    if table.offers.get(offer) == seat:
        return None
    if table.asked.count(Offered(seat, offer)) >= times:
        raise Refused("asked-already", Message("you have asked that already"))
    return Offered(seat, offer)


def _steps_before_turn(table: Table, seats: list[int]) -> int:
    state = table.game.new(table.state.options)
    steps = None
    for index, step in enumerate(table.steps):
        if state.secret:
            steps = None
        elif step[0].move.seat in seats and not state.mid_turn:
            steps = index
        for played in step:
            state = state.restore(played.move)
    if steps is not None and not table.sealed:
        return steps
    if table.sealed or any(len(step) > 1 for step in table.steps):
        raise Refused("too-late", Message("a takeback cannot go back past a secret choice"))
    raise Refused("no-move", Message("you have no move to take back"))
