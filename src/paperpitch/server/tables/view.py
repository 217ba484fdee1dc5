"""All that leaves the server about a table. Pages, GETs and socket frames are built from this."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import orjson

from paperpitch.drawing.plain_board import board_view
from paperpitch.records import Record
from paperpitch.rules.contract import Move, Outcome, View
from paperpitch.server.tables.events import Declined, Fact, TakenBack
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.moment import Moment
from paperpitch.server.tables.seating import acting_seat
from paperpitch.server.tables.table import Played, Table


@dataclass(slots=True)
class Update:
    """An event, as those at the table learn of it."""

    fact: Fact
    table: Table
    """After the event."""
    animation: View | None = None
    animated: bool = True
    """False when the animation was not worked out, as for a client that is far behind."""

    @property
    def kind(self) -> str:
        return self.fact.kind


def table_view(table: Table, player: str | None, seat: int | None = None) -> dict[str, Any]:
    viewer = _viewer(table, player) if seat is None else acting_seat(table, player, seat)
    return _common_view(table) | _own_view(table, player, viewer)


def _common_view(table: Table) -> dict[str, Any]:
    state, status, clocks = table.state, table.status, table.clocks
    running = clocks.running(table.timed)
    away = running if table.covered else clocks.absent
    arrived = list(range(len(table.seats)))
    if away:
        arrived = [seat for seat in arrived if seat not in away]
    if table.covered:
        running = []
    view = {
        "id": table.id,
        "game": table.game.name,
        "options": state.options.as_dict(),
        "seq": table.seq,
        "status": status,
        "to_move": list(table.to_move),
        "secret": status == "playing" and state.secret,
        "outcome": table.outcome and table.outcome._asdict(),
        "clocks": clocks.control
        and {"left": clocks.shown, "since": clocks.since, "running": running},
        "arrived": arrived,
        "moved": table.moved,
        "offers": table.offers,
        "rematch": table.rematch,
    }
    if table.game.one_view:
        view["view"] = board_view(state)
    return view


def _own_view(table: Table, player: str | None, viewer: int | None) -> dict[str, Any]:
    """It shares no key with `_common_view`."""
    first, second = table.seats or (table.host, None)
    computer = table.computer
    view: dict[str, Any] = {
        "seats": [
            {"computer": first if computer == 0 else None, "yours": first == player},
            second and {"computer": second if computer == 1 else None, "yours": second == player},
        ],
        "seat": viewer,
        "seat_moved": player in table.former,
        "next_number": None if viewer is None else table.next_numbers[viewer],
    }
    if not table.game.one_view:
        view["view"] = board_view(table.state, viewer)
    return view


def full_view(table: Table, player: str | None, seat: int | None = None) -> dict[str, Any]:
    """Has also the terms, which no event repeats."""
    challenge = table.invited and {"to_you": table.invited == player}
    return {
        **table_view(table, player, seat),
        "terms": table.terms._asdict(),
        "challenge": challenge,
        "position": table.position,
    }


def time_view(table: Table, moment: Moment) -> dict[str, Any]:
    since = table.clocks.since
    downtime = moment.downtime_since(since) if table.status == "playing" else 0
    return {"seq": table.seq, "now": moment.now, "since": since, "downtime": downtime}


def event_view(update: Update, player: str | None) -> dict[str, Any]:
    frame = _common_frame(update)
    frame["table"] |= _own_view(update.table, player, _viewer(update.table, player))
    return frame


class EventFrames:
    """`event_view` as JSON, for a whole audience. What they all share is written only once."""

    __slots__ = ("_start", "_table")

    def __init__(self, update: Update) -> None:
        self._table = update.table
        # The frame ends with its table, which is left open for each player's own keys.
        self._start = orjson.dumps(_common_frame(update))[:-2]

    def for_player(self, player: str | None) -> bytes:
        own = orjson.dumps(_own_view(self._table, player, _viewer(self._table, player)))
        return b"%b,%b}" % (self._start, own[1:])


def _common_frame(update: Update) -> dict[str, Any]:
    table, fact = update.table, update.fact
    revealed = table.steps[-1] if table.steps and table.steps[-1][-1].seq == table.seq else ()
    moves = _step_view(revealed)
    if moves and update.animated:
        moves[-1]["animation"] = update.animation
    frame: dict[str, Any] = {"type": "event", "seq": table.seq, "kind": fact.kind, "moves": moves}
    if isinstance(fact, TakenBack):
        frame["steps"] = fact.steps
    elif isinstance(fact, Declined):
        frame["by"] = fact.seat
    frame["table"] = _common_view(table)
    return frame


def steps_view(table: Table) -> list[dict[str, Any]]:
    return [{"seq": step[-1].seq, "moves": _step_view(step)} for step in table.steps]


def revealed_moves(table: Table) -> Iterable[Move]:
    return (played.move for step in table.steps for played in step)


def record_of(table: Table, names: Mapping[str, str]) -> Record:
    """`names` has what to call each person who has a name."""
    tags = {"Date": f"{datetime.fromtimestamp(table.opened_at, UTC):%Y.%m.%d}"}
    for seat, holder in enumerate(table.seats):
        if holder in COMPUTERS or holder in names:
            tags[f"Seat{seat}"] = names.get(holder, holder)
    if table.clock:
        tags["Clock"] = table.terms.clock
    # A record's moves must lead to its result, even where an organiser has corrected that since.
    outcome = table.state.outcome or table.outcome
    if outcome and not table.seats:
        outcome = Outcome(None, "aborted")
    options, moves = table.state.options, revealed_moves(table)
    return Record(table.game.name, options, moves, outcome, tags, position=table.position)


def _viewer(table: Table, player: str | None) -> int | None:
    """One who holds both seats looks through the next to move, which has no secret to keep."""
    seats = table.seats
    if player not in seats:
        return None
    if table.one_screen and table.state.to_move:
        return table.state.to_move[0]
    return seats.index(player)


def _step_view(step: tuple[Played, ...]) -> list[dict[str, Any]]:
    return [{"seat": p.move.seat, "text": p.move.text, "turn": step[-1].turn} for p in step]
