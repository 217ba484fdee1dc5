"""Opening a table, sitting down at it, and who may act for a seat."""

import random
from collections.abc import Collection, Mapping, Sequence

from paperpitch.bots.levels import rating_of
from paperpitch.bots.people import checked_people
from paperpitch.i18n.message import Message
from paperpitch.rules import starting_at
from paperpitch.rules.contract import SEATS, Game, State
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import Number, Value
from paperpitch.server.tables.events import Arrived, Opened, Seated, SeatMoved
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.moment import Moment
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.terms import USUAL, SetUp, Terms, check_terms


def open_table(
    game: Game,
    options: Mapping[str, object],
    host: str,
    other: str | None,
    rng: random.Random,
    terms: Terms = USUAL,
    invited: str | None = None,
    set_up: SetUp | None = None,
) -> Opened:
    """`other` holds the second seat: a computer, the host again, or None to wait for a guest."""
    if other is not None and (terms.rated or terms.stake):
        raise InvalidOptions(Message("only a game between two people can be rated or staked"))
    if invited and (other is not None or terms.listed):
        raise InvalidOptions(Message("a challenge is a table for a friend, and is not listed"))
    seats = None if other is None else _seats(host, other, set_up, rng)
    if set_up is None:
        settled = _settled(game, options, terms, rng)
        _check_computer(game.new(settled), other)
        return Opened(game.name, settled, host, seats, *terms, [], invited)
    check_terms(terms)
    if not terms.casual:
        raise InvalidOptions(Message("a game from a position is never rated or staked"))
    start = starting_at(game.name, options, set_up.position)
    if start.outcome:
        raise InvalidOptions(Message("the game is over in that position"))
    _check_computer(start, other)
    position = start.to_text()
    return Opened(
        game.name, dict(start.options), host, seats, *terms, [], invited, position, set_up.host_seat
    )


def _check_computer(start: State, other: str | None) -> None:
    if other in COMPUTERS and (rating := rating_of(COMPUTERS[other])):
        checked_people(start.game, start.options, rating)


def _seats(host: str, other: str, set_up: SetUp | None, rng: random.Random) -> list[str]:
    if set_up is None or set_up.host_seat is None:
        return rng.sample([host, other], 2)
    return [other, host] if set_up.host_seat else [host, other]


def pair(
    game: Game,
    options: Mapping[str, object],
    seats: Sequence[str],
    rng: random.Random,
    terms: Terms,
) -> Opened:
    """A table whose seats are given, with no toss. Neither player is there yet."""
    settled = _settled(game, options, terms, rng)
    return Opened(game.name, settled, seats[0], list(seats), *terms, absent_seats(seats, ()))


def absent_seats(seats: Sequence[str], present: Collection[str | None]) -> list[int]:
    return [seat for seat in SEATS if seats[seat] not in present and seats[seat] not in COMPUTERS]


def _settled(
    game: Game, options: Mapping[str, object], terms: Terms, rng: random.Random
) -> dict[str, Value]:
    check_terms(terms)
    drawn = draw_options(game, rng)
    for name in drawn.keys() & options.keys():
        raise InvalidOptions(Message("the table draws {option} itself", option=name))
    staked = game.staked_options if terms.stake else {}
    return dict(game.new({**options, **staked, **drawn}).options)


def check_ratable(game: Game, options: Mapping[str, Value]) -> None:
    for option in game.options:
        least = game.rated_minimums.get(option.name)
        if least is not None and int(options[option.name]) < least:
            raise InvalidOptions(
                Message(
                    "in a rated game, “{option}” must be at least {least}",
                    option=option.label,
                    least=least,
                )
            )


def draw_options(game: Game, rng: random.Random) -> dict[str, int]:
    return {
        option.name: rng.randrange(option.low, option.high + 1, 1 + option.even)
        for option in game.options
        if isinstance(option, Number) and option.drawn
    }


def sit(
    table: Table, player: str, present: Collection[str | None], rng: random.Random
) -> Seated | None:
    """None for a player who already sits there."""
    if player == table.host or player in table.seats:
        return None
    if table.seats:
        raise Refused("table-full", Message("both seats are taken, but you can watch"))
    if table.outcome:
        raise Refused("game-over", Message("this table has closed"))
    if table.invited not in (None, player):
        raise Refused("table-full", Message("this seat is kept for somebody else"))
    seats = _seats(table.host, player, table.set_up, rng)
    return Seated(seats, absent_seats(seats, {player, *present}))


def arrive(table: Table, player: str | None, moment: Moment) -> Arrived | None:
    """None for a player who has come already, or has no seat in a running game."""
    absent = (seat for seat in table.clocks.absent if table.seats[seat] == player)
    return _arrival(table, next(absent, None), moment)


def lift_cover(table: Table, player: str | None, moment: Moment) -> Arrived | None:
    """On one screen, gives the next to choose the time that passing the screen took."""
    lifting = table.covered and player in table.seats
    return _arrival(table, table.state.to_move[0] if lifting else None, moment)


def _arrival(table: Table, seat: int | None, moment: Moment) -> Arrived | None:
    if seat is None or table.outcome:
        return None
    clocks = table.clocks
    return Arrived(seat, clocks.on_arrival(seat), round(moment.downtime_since(clocks.since), 3))


def hand_over(table: Table, old: str, new: str) -> SeatMoved | None:
    """None when `old` has no place at the table, as after the same request."""
    holders = table.seats or (table.host, table.invited)
    if old not in holders or old == new:
        return None
    if new in holders:
        raise Refused("not-allowed", Message("one player cannot take both seats of this game"))
    if table.terms.rated or table.terms.stake:
        raise Refused("not-allowed", Message("a rated or staked seat stays with its account"))
    return SeatMoved(old, new)


def acting_seat(table: Table, player: str | None, named: int | None) -> int:
    """The seat that a command is for. Its number is needed only from one who holds both."""
    seats = table.seats
    if player not in seats:
        if table.status == "waiting" and player == table.host:
            raise Refused("not-started", Message("the game starts when a second player sits down"))
        if player in table.former:
            raise Refused("not-seated", Message("your seat has moved to another device"))
        raise Refused("not-seated", Message("you have no seat at this table"))
    if named is None:
        if seats[0] == seats[1]:
            raise Refused("name-a-seat", Message("you hold both seats, so name one"))
        return seats.index(player)
    if named not in table.held_by(player):
        raise Refused("not-seated", Message("seat {seat} is not yours", seat=named))
    return named
