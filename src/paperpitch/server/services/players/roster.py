"""Looking players up, and naming them."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Literal

from paperpitch.i18n.message import Message
from paperpitch.records import Record
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import entrants
from paperpitch.server.services.players.lookalikes import in_latin
from paperpitch.server.services.players.names import Name, checked_name, handle_of
from paperpitch.server.services.settings import Settings
from paperpitch.server.store import Connection
from paperpitch.server.store import players as stored
from paperpitch.server.store.access import Database
from paperpitch.server.store.players import Person
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.view import record_of

Mark = Literal["guest", "bot"]

IDS_A_QUERY = 500


async def shown(database: Database, ids: Iterable[str]) -> dict[str, Person]:
    people = {player: Person(player) for player in ids}
    left = iter(list(people))
    while some := list(islice(left, IDS_A_QUERY)):
        for person in map(Person.of, await database.read(stored.among, some)):
            people[person.id] = person._replace(name=None) if person.banned else person
    return people


def mark_of(person: Person, settings: Settings) -> Mark | None:
    """What goes with a name wherever it is shown. With no accounts, a guest passes for nobody."""
    if person.kind == "bot":
        return "bot"
    is_marked = person.kind == "guest" and person.name and settings.allows("accounts")
    return "guest" if is_marked else None


async def names_for_records(core: Core, ids: Iterable[str]) -> dict[str, str]:
    """Each name with its mark. The unnamed are left out."""
    names = {}
    for person in (await shown(core.database, ids)).values():
        if person.name:
            mark = mark_of(person, core.settings)
            names[person.id] = f"{person.name} ({mark})" if mark else person.name
    return names


async def named_record(core: Core, table: Table) -> Record:
    names = await names_for_records(core, table.seats)
    tournament_tags = await entrants.tournament_tags(core.database, table)

    def build() -> Record:
        """Making a record replays its game."""
        record = record_of(table, names)
        return (
            replace(record, tags={**record.tags, **tournament_tags}) if tournament_tags else record
        )

    return await asyncio.to_thread(build)


async def with_profile(database: Database, name: str) -> Person:
    row = await database.read(stored.with_handle, handle_of(checked_name(name)))
    if row is None or row.banned:
        raise Refused("no-player", Message("there is no player of that name"))
    return Person.of(row)


def rename(connection: Connection, player: str, name: Name) -> None:
    """Guests may share a name, with each other and with an account. They are shown as guests."""
    kind = stored.locked(connection, player, time.time()).kind
    if kind == "guest":
        stored.change(connection, player, name=name)
    elif kind != "deleted":
        reserve(connection, player, name)


def reserve(connection: Connection, player: str, name: Name) -> None:
    latin = in_latin(name)
    # In most typefaces, a capital I inside a word passes for a small L.
    for twin in {latin, latin[:1] + latin[1:].replace("I", "l")} - {name}:
        holder = stored.with_handle(connection, handle_of(Name(twin)))
        if holder and holder.id != player:
            raise Refused("name-taken", Message("somebody has a name that looks like that one"))
    if not stored.take_name(connection, player, name, handle_of(name)):
        raise Refused("name-taken", Message("somebody has that name already"))
