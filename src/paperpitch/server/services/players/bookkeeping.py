"""What is written in the transaction of an event that seats a player or ends a game."""

from functools import partial

from paperpitch.i18n.message import Message
from paperpitch.server.services.players import chips, ratings
from paperpitch.server.services.settings import Settings
from paperpitch.server.store import Connection, listings, openings, player_games, standings
from paperpitch.server.store import players as stored
from paperpitch.server.store.appending import SqlStep
from paperpitch.server.store.player_games import Result
from paperpitch.server.store.players import Person
from paperpitch.server.tables.events import (
    Corrected,
    Event,
    Moved,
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


def hook(settings: Settings, table: Table, event: Event) -> SqlStep | None:
    if isinstance(event.fact, Moved) and not table.outcome:
        return None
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


def slow_hook(table: Table, event: Event) -> SqlStep | None:
    """Notes whose move a slow game waits for, so that listing such games loads none of them."""
    return partial(_note_turn, table) if table.slow and table.seats else None


def _note_turn(table: Table, connection: Connection) -> None:
    clocks = table.clocks
    for seat, player in enumerate(table.seats):
        due_at = clocks.since + clocks.left[seat] if seat in table.to_move else None
        player_games.change(connection, player, table.id, due_at=due_at)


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
        row = _row(table, player, at)
        if player in newcomers:
            player_games.add(connection, row)
        else:
            player_games.change(connection, player, table.id, at=at, opponent=row["opponent"])


def _row(table: Table, player: str, at: float) -> dict[str, object]:
    return {
        "player": player,
        "table_id": table.id,
        "shelf": "running",
        "at": at,
        "game": table.game.name,
        "opponent": table.seats[1 - table.seats.index(player)] if table.seats else None,
        "rated": table.terms.rated,
        "stake": table.terms.stake,
        "in_event": bool(table.terms.event),
        "slow": table.slow,
    }


def _check_players(settings: Settings, table: Table, connection: Connection) -> None:
    """Who may play whom, and for what. Every way of starting a game passes here."""
    terms, players = table.terms, [*_everyone(table), *filter(None, [table.invited])]
    rows = [] if terms.event else stored.among(connection, players)
    found = [Person.of(row) for row in rows]
    if terms.rated or terms.stake:
        settings.require("accounts")
        if table.one_screen:
            cause = Message("a rated or staked game is between two accounts")
            raise Refused("needs-account", cause)
        if sum(person.has_profile for person in found) < len(players):
            cause = Message("both players need an account for a rated or staked game")
            raise Refused("needs-account", cause)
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
    result = player_games.move_seat(connection, table.id, moved.old, moved.new, table.seats)
    if result and result != "over":
        standings.count_results(connection, table.game.name, {moved.new: result})


def _correct(table: Table, at: float, connection: Connection) -> None:
    """A tournament's game is never rated or staked, so only the players' histories change."""
    players = _everyone(table)
    _uncount(table, players, connection)
    for player in players:
        openings.forget(connection, player)
    gone = {row.id for row in stored.among(connection, players) if row.kind == "deleted"}
    for player in set(players) - gone:
        result = _result(table, player)
        # A game that was called off before its first move is in nobody's history.
        if not player_games.change(connection, player, table.id, result=result):
            added = {**_row(table, player, at), "shelf": "private", "result": result}
            player_games.add(connection, added)
        if result != "over":
            standings.count_results(connection, table.game.name, {player: result})


def _uncount(table: Table, players: list[str], connection: Connection) -> None:
    for row in player_games.at_table(connection, players, table.id):
        standings.uncount_result(connection, row.player, row.game, row.result)


def _list(settings: Settings, table: Table, at: float, connection: Connection) -> None:
    if table.seq == 1:
        settings.require("lobby")
        listings.add(connection, table.id, table.status, at)
    else:
        listings.change(connection, table.id, table.status, at)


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
        listings.remove(connection, table.id)
    if counted:
        standings.count_results(connection, table.game.name, results)
    if counted or table.steps:
        _file_as_finished(table, results, changes, at, connection)
    else:
        player_games.remove(connection, players, table.id)


def _result(table: Table, player: str) -> Result:
    assert table.outcome
    winner, reason = table.outcome
    if reason == "aborted" or table.set_up or len(set(table.seats)) < 2:
        return "over"
    if winner is None:
        # In a tournament, two players who both let their time run out both lose.
        return "loss" if reason == "time" else "draw"
    return "win" if table.seats[winner] == player else "loss"


def _file_as_finished(
    table: Table,
    results: dict[str, Result],
    changes: dict[str, tuple[float, float]],
    at: float,
    connection: Connection,
) -> None:
    category = "listed" if table.terms.listed else "private"
    for player, result in results.items():
        before, after = changes.get(player, (None, None))
        rated = {"rating_before": before, "rating_after": after}
        player_games.change(
            connection, player, table.id, shelf=category, at=at, result=result, **rated
        )
