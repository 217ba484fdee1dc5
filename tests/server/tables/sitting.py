"""Tables with no server. Each opens at 100 seconds past 1970, with Ann in seat 0."""

import random
from dataclasses import replace

import pytest

from paperpitch import registry
from paperpitch.server.tables import moving, seating
from paperpitch.server.tables.events import Event
from paperpitch.server.tables.moment import Moment, Outage
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.terms import USUAL

OPENED_AT = 100.0


def after(seconds, *outages):
    """That long after the opening. An outage is a pair of such times."""
    spans = (Outage(OPENED_AT + began, OPENED_AT + ended) for began, ended in outages)
    return Moment(OPENED_AT + seconds, tuple(spans))


AT_ONCE = after(0)


def opened(game="bounce", other="ben", toss=0, terms=USUAL, absent=(), **options):
    rules, rng = registry.rules(game), random.Random(toss)
    if other is None:
        fact = seating.open_table(rules, options, "ann", None, rng, terms)
    else:
        fact = seating.pair(rules, options, ["ann", other], rng, terms)
        fact = replace(fact, absent=list(absent))
    return Table.opened("t", Event(1, OPENED_AT, fact))


def then(table, fact, at=AT_ONCE):
    return table.after(Event(table.seq + 1, at.now, fact))


def played(table, *moves, at=AT_ONCE, seat=None):
    for move in moves:
        mover = table.to_move[0] if seat is None else seat
        excused = at.downtime_since(table.clocks.since)
        table = then(table, moving.moved(mover, move, table.state.play(move, mover), excused), at)
    return table


def at_random(table, count=1, at=AT_ONCE, seat=None):
    for _ in range(count):
        mover = table.to_move[0] if seat is None else seat
        move = table.state.random_move(random.Random(table.seq), mover)
        table = played(table, move, at=at, seat=mover)
    return table


def refusal(function, *arguments):
    with pytest.raises(Refused) as caught:
        function(*arguments)
    return caught.value.code
