"""Tournaments. Each is one row, which is locked, changed and written back whole."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Column, Connection, Double, Integer, String, Table, Text, select

from paperpitch.i18n.message import Message
from paperpitch.server.store.access import insert
from paperpitch.server.store.schema import metadata
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tournaments.codes import is_id
from paperpitch.server.tournaments.tournament import Tournament

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("code", String, nullable=False, index=True, unique=True),
    Column("created_at", Double, nullable=False),
    Column("version", Integer, nullable=False),
    Column("due_at", Double, index=True),
    Column("state", Text, nullable=False),
)

# Each tournament's people, so that a player's tournaments can be found.
people = Table(
    "tournament_people",
    metadata,
    Column("player", String, primary_key=True),
    Column("tournament", String, primary_key=True, index=True),
    sqlite_with_rowid=False,
)

_JSON = TypeAdapter(Tournament)


class Stored(NamedTuple):
    version: int
    """It grows with every change."""
    tournament: Tournament
    """Shared between readers, so only to be read."""


def add(connection: Connection, tournament: Tournament) -> bool:
    """False if another has its code."""
    row = {"id": tournament.id, "code": tournament.code, "created_at": tournament.created_at}
    new = insert(connection, tournaments).values(**row, version=1, state=_text(tournament))
    if not connection.scalar(new.on_conflict_do_nothing().returning(tournaments.c.id)):
        return False
    _list_people(connection, tournament.id, set(), tournament.people())
    return True


def version(connection: Connection, tournament_id: str) -> int:
    found = is_id(tournament_id) and connection.scalar(
        select(tournaments.c.version).where(tournaments.c.id == tournament_id)
    )
    if not found:
        raise _no_tournament()
    return int(found)


def load(connection: Connection, tournament_id: str) -> Stored:
    number, text = _row(connection, tournament_id, lock=False)
    return Stored(number, _parsed(text))


def change(
    connection: Connection, tournament_id: str, alter: Callable[[Tournament], object]
) -> Stored:
    number, before = _row(connection, tournament_id, lock=True)
    tournament = _JSON.validate_json(before)
    listed = tournament.people()
    alter(tournament)
    if (after := _text(tournament)) == before:
        return Stored(number, tournament)
    row = tournaments.update().where(tournaments.c.id == tournament_id)
    connection.execute(row.values(version=number + 1, due_at=tournament.due_at, state=after))
    _list_people(connection, tournament_id, listed, tournament.people())
    return Stored(number + 1, tournament)


def delete(connection: Connection, tournament_id: str) -> None:
    connection.execute(tournaments.delete().where(tournaments.c.id == tournament_id))
    connection.execute(people.delete().where(people.c.tournament == tournament_id))


def with_code(connection: Connection, code: str) -> Tournament | None:
    text = connection.scalar(select(tournaments.c.state).where(tournaments.c.code == code))
    return _parsed(text) if text else None


def of_player(connection: Connection, player: str, most: int | None = None) -> list[Tournament]:
    """Those that keep something about a player, the newest first."""
    query = (
        select(tournaments.c.state)
        .join(people, people.c.tournament == tournaments.c.id)
        .where(people.c.player == player)
        .order_by(tournaments.c.created_at.desc())
    )
    return [_parsed(text) for text in connection.scalars(query.limit(most))]


def entrants_among(connection: Connection, players: Collection[str]) -> set[str]:
    """Those of the players whom any tournament knows, even one that is over."""
    return set(connection.scalars(select(people.c.player).where(people.c.player.in_(players))))


def due(connection: Connection, now: float) -> list[str]:
    return list(connection.scalars(select(tournaments.c.id).where(tournaments.c.due_at <= now)))


def _row(connection: Connection, tournament_id: str, lock: bool) -> tuple[int, str]:
    query = select(tournaments.c.version, tournaments.c.state).where(
        tournaments.c.id == tournament_id
    )
    row = (
        is_id(tournament_id)
        and connection.execute(query.with_for_update() if lock else query).first()
    )
    if not row:
        raise _no_tournament()
    return row.version, row.state


def _list_people(
    connection: Connection, tournament_id: str, before: set[str], after: set[str]
) -> None:
    if gone := before - after:
        connection.execute(
            people.delete().where(people.c.tournament == tournament_id, people.c.player.in_(gone))
        )
    for player in after - before:
        connection.execute(people.insert().values(player=player, tournament=tournament_id))


def _text(tournament: Tournament) -> str:
    return _JSON.dump_json(tournament).decode()


@lru_cache(maxsize=32)
def _parsed(text: str) -> Tournament:
    return _JSON.validate_json(text)


def _no_tournament() -> Refused:
    return Refused("no-event", Message("there is no such event"))
