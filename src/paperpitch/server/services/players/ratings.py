"""A rating for each game. Every rated game is a rating period of its own."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select, update

from paperpitch.server.services.players import glicko
from paperpitch.server.services.players.glicko import Rating
from paperpitch.server.store import standings
from paperpitch.server.store.access import Database, insert
from paperpitch.server.store.players import Person, among
from paperpitch.server.store.standings import ratings

# Each stretch of this length without a game widens the deviation as an empty period does.
_PERIOD_SECONDS = 5 * 24 * 3600
_LEADERS = 100


class Leader(NamedTuple):
    person: Person
    rating: Rating
    games: int


def rating_in(row: Row[Any], now: float) -> Rating:
    then = Rating(row.rating, row.deviation, row.volatility)
    return glicko.rested(then, (now - row.at) / _PERIOD_SECONDS)


async def current(
    database: Database, players: Collection[str], now: float
) -> dict[tuple[str, str], Rating]:
    """By player and game. One who has played no rated game has none."""
    rows = await database.read(standings.ratings_among(players))
    return {(row.player, row.game): rating_in(row, now) for row in rows}


async def leaders(database: Database, game: str, bots: bool, now: float) -> list[Leader]:
    """The settled ratings, and then provisional ones for as many places as are left."""
    rows: list[Row[Any]] = []
    for settled in (True, False):
        rows += await database.read(
            standings.best(game, bots, settled, now).limit(_LEADERS - len(rows))
        )
    return [Leader(Person.of(row), rating_in(row, now), row.games) for row in rows]


def rate(
    connection: Connection, game: str, seats: Sequence[str], winner: int | None, now: float
) -> list[tuple[float, float]]:
    """Gives each seat's rating before the game and after it."""
    before = _locked(connection, game, seats, now)
    changes = []
    for seat, player in enumerate(seats):
        score = 0.5 if winner is None else float(winner == seat)
        after = glicko.updated(before[player], [(before[seats[1 - seat]], score)])
        theirs = update(ratings).where(ratings.c.player == player, ratings.c.game == game)
        connection.execute(theirs.values(**_columns(after, now), games=ratings.c.games + 1))
        changes.append((before[player].rating, after.rating))
    return changes


def _locked(
    connection: Connection, game: str, seats: Sequence[str], now: float
) -> dict[str, Rating]:
    bots = {row.id for row in connection.execute(among(seats)) if row.kind == "bot"}
    first = {"game": game, "games": 0, **_columns(Rating(), now)}
    newcomers = [{**first, "player": player, "bot": player in bots} for player in sorted(seats)]
    connection.execute(insert(connection, ratings).on_conflict_do_nothing(), newcomers)
    both = select(ratings).where(ratings.c.player.in_(seats), ratings.c.game == game)
    rows = connection.execute(both.order_by(ratings.c.player).with_for_update())
    return {row.player: rating_in(row, now) for row in rows}


def _columns(rating: Rating, now: float) -> dict[str, float]:
    settled_until = now + glicko.periods_until_provisional(rating) * _PERIOD_SECONDS
    return {**rating._asdict(), "at": now, "settled_until": settled_until}
