"""What is written in the transaction of an event that seats a player or ends a game."""

from functools import partial

from sqlalchemy import Connection, bindparam, delete, update

from paperpitch.i18n.message import Message
from paperpitch.services.players import chips, ratings
from paperpitch.services.settings import Settings
from paperpitch.store.appending import Work
from paperpitch.store.lobby import listings
from paperpitch.store.players import Person, among
from paperpitch.store.sittings import Result, sittings
from paperpitch.store.standings import COUNT_GAME
from paperpitch.tables.events import Event, Opened, Seated, ends_game
from paperpitch.tables.holders import COMPUTERS
from paperpitch.tables.refusal import Refused
from paperpitch.tables.table import Table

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
    return None


def _everyone(table: Table) -> list[str]:
    return sorted({*(table.seats or [table.host])} - COMPUTERS.keys())


def _seat(
    settings: Settings, table: Table, newcomers: list[str], at: float, connection: Connection
) -> None:
    terms = table.terms
    if terms.rated or terms.stake:
        _check_accounts(settings, table, connection)
    if terms.stake:
        settings.require("stakes")
        chips.hold(connection, table.id, newcomers, terms.stake, at)
    if terms.listed:
        _list(settings, table, at, connection)
    for player in _everyone(table):
        opponent = table.seats[1 - table.seats.index(player)] if table.seats else None
        row = {"at": at, "opponent": opponent}
        if player in newcomers:
            row |= {"player": player, "table_id": table.id, "game": table.game.name}
            row |= {"shelf": "running", "rated": terms.rated, "stake": terms.stake}
            connection.execute(sittings.insert(), row)
        else:
            connection.execute(_CHANGE_SITTING, {**row, "who": player, "where": table.id})


def _check_accounts(settings: Settings, table: Table, connection: Connection) -> None:
    settings.require("accounts")
    players = _everyone(table)
    if table.seats and len(players) < 2:
        cause = Message("a rated or staked game is between two accounts")
        raise Refused("needs-account", cause, 403)
    found = [Person.of(row) for row in connection.execute(among(players))]
    if sum(person.has_profile for person in found) < len(players):
        cause = Message("both players need an account for a rated or staked game")
        raise Refused("needs-account", cause, 403)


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
