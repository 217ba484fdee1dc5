"""A rating for each game. Every rated game is a rating period of its own."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from paperpitch import registry
from paperpitch.bots.levels import name_of
from paperpitch.server.services.players import glicko
from paperpitch.server.services.players.glicko import Rating
from paperpitch.server.store import Connection, Row, standings
from paperpitch.server.store.access import Database
from paperpitch.server.store.players import Person
from paperpitch.server.tables.holders import COMPUTERS

# Each stretch of this length without a game widens the deviation as an empty period does.
_PERIOD_SECONDS = 5 * 24 * 3600
_LEADERS = 100
_ANCHOR_DEVIATION = 30.0


class Leader(NamedTuple):
    person: Person
    rating: Rating
    games: int | None
    """None for an anchor."""


def anchors(game: str) -> dict[str, Rating]:
    """The built-in bots that play in the ladder, by name. Their ratings never move.

    Level 5 goes by the clock, so its strength would change with the machine and its load.
    """
    return {
        name_of(level): Rating(rating, _ANCHOR_DEVIATION)
        for level, rating in registry.bots(game).RATINGS.items()
        if level != 5
    }


def rating_in(row: Row, now: float) -> Rating:
    then = Rating(row.rating, row.deviation, row.volatility)
    return glicko.rested(then, (now - row.at) / _PERIOD_SECONDS)


async def current(
    database: Database, players: Collection[str], now: float
) -> dict[tuple[str, str], Rating]:
    """By player and game. One who has played no rated game has none."""
    rows = await database.read(standings.ratings_among, players)
    return {(row.player, row.game): rating_in(row, now) for row in rows}


async def leaders(database: Database, game: str, bots: bool, now: float) -> list[Leader]:
    """The bots are listed with the anchors, by rating alone."""
    rows = await database.read(standings.best, game, bots, now, _LEADERS)
    found = [Leader(Person.of(row), rating_in(row, now), row.games) for row in rows]
    if not bots:
        return found
    found += [Leader(Person(name), rating, None) for name, rating in anchors(game).items()]
    return sorted(found, key=lambda leader: -leader.rating.rating)


def rate(
    connection: Connection, game: str, seats: Sequence[str], winner: int | None, now: float
) -> list[tuple[float, float]]:
    """Gives each seat's rating before the game and after it."""
    players = [holder for holder in seats if holder not in COMPUTERS]
    rows = standings.locked_ratings(connection, game, players, _columns(Rating(), now))
    before = {row.player: rating_in(row, now) for row in rows} | anchors(game)
    changes = []
    for seat, player in enumerate(seats):
        score = 0.5 if winner is None else float(winner == seat)
        after = before[player]
        if player in players:
            after = glicko.updated(after, [(before[seats[1 - seat]], score)])
            standings.rate(connection, player, game, _columns(after, now))
        changes.append((before[player].rating, after.rating))
    return changes


def _columns(rating: Rating, now: float) -> dict[str, float]:
    settled_until = now + glicko.periods_until_provisional(rating) * _PERIOD_SECONDS
    return {**rating._asdict(), "at": now, "settled_until": settled_until}
