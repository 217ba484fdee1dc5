"""Opening a table, sitting down at it, and who may act for a seat."""

import random
from collections.abc import Mapping, Sequence

from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Game
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import Number, Value
from paperpitch.tables.events import Arrived, Opened, Seated
from paperpitch.tables.refusal import Refused
from paperpitch.tables.table import Table
from paperpitch.tables.terms import USUAL, Terms, check_terms


def open_table(
    game: Game,
    options: Mapping[str, object],
    host: str,
    other: str | None,
    rng: random.Random,
    terms: Terms = USUAL,
) -> Opened:
    """`other` holds the second seat: a computer, the host again, or None to wait for a guest."""
    if other is not None and (terms.rated or terms.stake):
        raise InvalidOptions(Message("only a game between two people can be rated or staked"))
    seats = None if other is None else rng.sample([host, other], 2)
    return Opened(game.name, _settled(game, options, terms, rng), host, seats, *terms)


def pair(
    game: Game,
    options: Mapping[str, object],
    seats: Sequence[str],
    rng: random.Random,
    terms: Terms,
) -> Opened:
    """A table whose seats are given, with no toss."""
    return Opened(game.name, _settled(game, options, terms, rng), seats[0], list(seats), *terms)


def _settled(
    game: Game, options: Mapping[str, object], terms: Terms, rng: random.Random
) -> dict[str, Value]:
    check_terms(terms)
    drawn = draw_options(game, rng)
    for name in drawn.keys() & options.keys():
        raise InvalidOptions(Message("the table draws {option} itself", option=name))
    staked = game.staked_options if terms.stake else {}
    return dict(game.new({**options, **staked, **drawn}).options)


def draw_options(game: Game, rng: random.Random) -> dict[str, int]:
    return {
        option.name: rng.randrange(option.low, option.high + 1, 1 + option.even)
        for option in game.options
        if isinstance(option, Number) and option.drawn
    }


def sit(table: Table, player: str, rng: random.Random) -> Seated | None:
    """None for a player who already sits there."""
    if player == table.host or player in table.seats:
        return None
    if table.seats:
        raise Refused("table-full", Message("both seats are taken, but you can watch"))
    if table.outcome:
        raise Refused("game-over", Message("this table has closed"))
    return Seated(rng.sample([table.host, player], 2))


def arrive(table: Table, player: str | None) -> Arrived | None:
    """Only a tournament needs to know who has come."""
    if table.terms.event is None or table.outcome:
        return None
    return next((Arrived(seat) for seat in table.held_by(player) if not table.has_come(seat)), None)


def acting_seat(table: Table, player: str | None, named: int | None) -> int:
    """The seat that a command is for. Its number is needed only from one who holds both."""
    seats = table.seats
    if player not in seats:
        if table.status == "waiting" and player == table.host:
            raise Refused("not-started", Message("the game starts when a second player sits down"))
        raise Refused("not-seated", Message("you have no seat at this table"))
    if named is None:
        if seats[0] == seats[1]:
            raise Refused("name-a-seat", Message("you hold both seats, so name one"))
        return seats.index(player)
    if named not in table.held_by(player):
        raise Refused("not-seated", Message("seat {seat} is not yours", seat=named))
    return named
