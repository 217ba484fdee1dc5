"""What is written in the transaction of an event that seats a player or ends a game."""

from functools import partial

from sqlalchemy import Connection, bindparam, delete, select, update

from paperpitch.i18n.message import Message
from paperpitch.server.services.players import chips, ratings
from paperpitch.server.services.settings import Settings
from paperpitch.server.store.appending import Work
from paperpitch.server.store.lobby import listings
from paperpitch.server.store.player_games import Result, sittings
from paperpitch.server.store.players import PERSON, Person
from paperpitch.server.store.players import players as people
from paperpitch.server.store.standings import COUNT_GAME, tallies
from paperpitch.server.tables.events import (
    Corrected,
    Event,
    Offered,
    Opened,
    Seated,
    SeatMoved,
    ends_game,
)
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.seating import check_ratable
from paperpitch.server.tables.table import Table

_CHANGE_SITTING = update(sittings).where(
    sittings.c.player == bindparam("who"), sittings.c.table_id == bindparam("where")
)


def rider(settings: Settings, table: Table, event: Event) -> Work | None:
    if ends_game(event.fact):
        return partial(_finish, table, event.at)
    if isinstance(event.fact, Opened):
        return partial(_seat, settings, table, _everyone(table), event.at)
    if isinstance(event.fact, Seated):
        guests = [player for player in table.seats if player != table.host]
        return partial(_seat, settings, table, guests, event.at)
    if isinstance(event.fact, SeatMoved):
        return partial(_move_seat, table, event.fact)
    if isinstance(event.fact, Corrected):
        return partial(_correct, table, event.at)
    if isinstance(event.fact, Offered) and event.fact.offer == "rematch":
        return partial(_check_rematch, settings, table)
    return None


def _everyone(table: Table) -> list[str]:
    return sorted({*(table.seats or [table.host])} - COMPUTERS.keys())


def _seat(
    settings: Settings, table: Table, newcomers: list[str], at: float, connection: Connection
) -> None:
    terms = table.terms
    _check_players(settings, table, connection)
    if terms.stake:
        chips.hold(connection, table.id, newcomers, terms.stake, at)
    if terms.listed:
        _list(settings, table, at, connection)
    for player in _everyone(table):
        row = _sitting(table, player, at)
        if player in newcomers:
            connection.execute(sittings.insert(), row)
        else:
            change = {"at": at, "opponent": row["opponent"], "who": player, "where": table.id}
            connection.execute(_CHANGE_SITTING, change)


def _sitting(table: Table, player: str, at: float) -> dict[str, object]:
    return {
        "player": player,
        "table_id": table.id,
        "shelf": "running",
        "at": at,
        "game": table.game.name,
        "opponent": table.seats[1 - table.seats.index(player)] if table.seats else None,
        "rated": table.terms.rated,
        "stake": table.terms.stake,
    }


def _check_players(settings: Settings, table: Table, connection: Connection) -> None:
    """Who may play whom, and for what. Every way of starting a game passes here."""
    terms, players = table.terms, _everyone(table)
    query = select(*PERSON, people.c.owner).where(people.c.id.in_(players))
    rows = [] if terms.event else connection.execute(query).all()
    found = [Person.of(row) for row in rows]
    if terms.rated or terms.stake:
        settings.require("accounts")
        if table.one_screen:
            cause = Message("a rated or staked game is between two accounts")
            raise Refused("needs-account", cause, 403)
        if sum(person.has_profile for person in found) < len(players):
            cause = Message("both players need an account for a rated or staked game")
            raise Refused("needs-account", cause, 403)
    if any(person.banned or person.kind == "deleted" for person in found):
        raise Refused("not-allowed", Message("the other player can no longer play here"))
    if terms.stake:
        settings.require("stakes")
    if terms.rated:
        check_ratable(table.game, table.state.options)
        if len({row.owner or row.id for row in rows}) < len(players):
            cause = Message("a game against your own bot cannot be rated")
            raise Refused("not-allowed", cause)


def _check_rematch(settings: Settings, table: Table, connection: Connection) -> None:
    """An offer is refused if the game that it offers would be."""
    _check_players(settings, table, connection)
    if table.terms.stake:
        chips.check_covered(connection, table.seats, table.terms.stake)


def _move_seat(table: Table, moved: SeatMoved, connection: Connection) -> None:
    _uncount(table, [moved.old], connection)
    here = update(sittings).where(sittings.c.table_id == table.id)
    mine = here.where(sittings.c.player == moved.old).values(player=moved.new)
    result = connection.scalar(mine.returning(sittings.c.result))
    if result not in (None, "over"):
        _count(table, {moved.new: result}, connection)
    theirs = sittings.c.player.in_(table.seats), sittings.c.opponent == moved.old
    connection.execute(here.where(*theirs).values(opponent=moved.new))


def _correct(table: Table, at: float, connection: Connection) -> None:
    """A tournament's game is never rated or staked, so only the players' histories change."""
    players = _everyone(table)
    _uncount(table, players, connection)
    gone = select(people.c.id).where(people.c.id.in_(players), people.c.kind == "deleted")
    for player in set(players).difference(connection.scalars(gone)):
        result = _result(table, player)
        row = {"result": result, "who": player, "where": table.id}
        # A game that was called off before its first move is in nobody's history.
        if not connection.execute(_CHANGE_SITTING, row).rowcount:
            added = {**_sitting(table, player, at), "shelf": "private", "result": result}
            connection.execute(sittings.insert(), added)
        if result != "over":
            _count(table, {player: result}, connection)


def _uncount(table: Table, players: list[str], connection: Connection) -> None:
    theirs = sittings.c.player.in_(players), sittings.c.table_id == table.id
    for row in connection.execute(select(sittings).where(*theirs)).all():
        tally = tallies.c.player == row.player, tallies.c.game == row.game
        counted = update(tallies).where(*tally, tallies.c.result == row.result)
        connection.execute(counted.values(games=tallies.c.games - 1))
        connection.execute(delete(tallies).where(*tally, tallies.c.games == 0))


def _list(settings: Settings, table: Table, at: float, connection: Connection) -> None:
    if table.seq == 1:
        settings.require("lobby")
        connection.execute(
            listings.insert(), {"table_id": table.id, "status": table.status, "at": at}
        )
    else:
        its = update(listings).where(listings.c.table_id == table.id)
        connection.execute(its.values(status=table.status, at=at))


def _finish(table: Table, at: float, connection: Connection) -> None:
    assert table.outcome
    terms, winner = table.terms, table.outcome.winner
    players = _everyone(table)
    results = {player: _result(table, player) for player in players}
    counted = "over" not in results.values()
    if terms.stake:
        paid = None if winner is None else table.seats[winner]
        chips.settle(connection, table.id, players, terms.stake, paid, at)
    changes = {}
    if terms.rated and counted:
        rated = ratings.rate(connection, table.game.name, table.seats, winner, at)
        changes = dict(zip(table.seats, rated, strict=True))
    if terms.listed:
        connection.execute(delete(listings).where(listings.c.table_id == table.id))
    if counted:
        _count(table, results, connection)
    if counted or table.steps:
        _shelve(table, results, changes, at, connection)
    else:
        theirs = sittings.c.player.in_(players), sittings.c.table_id == table.id
        connection.execute(delete(sittings).where(*theirs))


def _result(table: Table, player: str) -> Result:
    assert table.outcome
    winner, reason = table.outcome
    if reason == "aborted" or len(set(table.seats)) < 2:
        return "over"
    if winner is None:
        # In a tournament, two players who both let their time run out both lose.
        return "loss" if reason == "time" else "draw"
    return "win" if table.seats[winner] == player else "loss"


def _count(table: Table, results: dict[str, Result], connection: Connection) -> None:
    game = table.game.name
    connection.execute(
        COUNT_GAME, [{"player": p, "game": game, "result": r} for p, r in results.items()]
    )


def _shelve(
    table: Table,
    results: dict[str, Result],
    changes: dict[str, tuple[float, float]],
    at: float,
    connection: Connection,
) -> None:
    rows = []
    for player, result in results.items():
        before, after = changes.get(player, (None, None))
        rows.append(
            {
                "who": player,
                "where": table.id,
                "shelf": "listed" if table.terms.listed else "private",
                "at": at,
                "result": result,
                "rating_before": before,
                "rating_after": after,
            }
        )
    connection.execute(_CHANGE_SITTING, rows)
