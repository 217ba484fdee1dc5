"""Looking players up, and naming them."""

import time
from collections.abc import Iterable
from itertools import islice

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from paperpitch.i18n.message import Message
from paperpitch.records import Record
from paperpitch.services.players.names import Name, checked_name, handle_of
from paperpitch.store import players as stored
from paperpitch.store.access import Database
from paperpitch.store.players import Person
from paperpitch.tables.refusal import Refused
from paperpitch.tables.table import Table
from paperpitch.tables.view import record_of

_IDS_A_QUERY = 500


async def shown(database: Database, ids: Iterable[str]) -> dict[str, Person]:
    people = {player: Person(player) for player in ids}
    left = iter(list(people))
    while some := list(islice(left, _IDS_A_QUERY)):
        for person in map(Person.of, await database.read(stored.among(some))):
            people[person.id] = person._replace(name=None) if person.banned else person
    return people


async def named_record(database: Database, table: Table) -> Record:
    names = {
        person.id: f"{person.name} (bot)" if person.kind == "bot" else person.name
        for person in (await shown(database, table.seats)).values()
        if person.name
    }
    return record_of(table, names)


async def with_profile(database: Database, name: str) -> Person:
    rows = await database.read(stored.with_handle(handle_of(checked_name(name))))
    if not rows or rows[0].banned:
        raise Refused("no-player", Message("there is no player of that name"), 404)
    return Person.of(rows[0])


def rename(connection: Connection, player: str, name: Name) -> None:
    """Guests may share a name, with each other and with an account. They are shown as guests."""
    kind = stored.locked(connection, player, time.time()).kind
    if kind == "guest":
        stored.change(connection, player, name=name)
    elif kind != "deleted":
        reserve(connection, player, name)


def reserve(connection: Connection, player: str, name: Name) -> None:
    try:
        stored.change(connection, player, name=name, handle=handle_of(name))
    except IntegrityError:
        raise Refused("name-taken", Message("somebody has that name already")) from None
