"""In an event's games, players go by the names that the event has for them."""

import contextlib
import json
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from sqlalchemy import select

from paperpitch.server.services.tables.cache import Rooms
from paperpitch.server.store import tournaments
from paperpitch.server.store.access import Database
from paperpitch.server.store.schema import events
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table
from paperpitch.server.tournaments.rounds import result_of
from paperpitch.server.tournaments.tags import tags_by_table


class EventGame(NamedTuple):
    opponent: str
    title: str
    """The event's title, which may be empty."""


async def event_tags(database: Database, table: Table) -> dict[str, str]:
    """The tags that an event adds to a table's record. Only a ruling outlasts the event."""
    tags = await _tags_of(database, table)
    if table.outcome and table.state.outcome not in (None, table.outcome):
        return {**tags, "Ruling": result_of(table.outcome)}
    return tags


async def entrant_names(database: Database, table: Table) -> dict[str, str]:
    """The name of each seat's holder, by player id. It is empty outside an event."""
    tags = await _tags_of(database, table)
    return {holder: tags[f"Seat{seat}"] for seat, holder in enumerate(table.seats) if tags}


async def event_games(
    database: Database, rooms: Rooms, player: str, table_ids: Collection[str]
) -> dict[str, EventGame]:
    """Those of a player's tables that an event paired, by table id."""
    openings = select(events).where(events.c.table_id.in_(table_ids), events.c.seq == 1)
    games = {}
    for row in await database.read(openings):
        if json.loads(row.fields).get("event"):
            table = await rooms.table(row.table_id)
            if player in table.seats and (tags := await _tags_of(database, table)):
                opponent = tags[f"Seat{1 - table.seats.index(player)}"]
                games[table.id] = EventGame(opponent, tags.get("Event", ""))
    return games


async def _tags_of(database: Database, table: Table) -> dict[str, str]:
    if event := table.terms.event:
        with contextlib.suppress(Refused):
            _, tournament = await database.inspect(partial(tournaments.load, event=event))
            return tags_by_table(tournament).get(table.id, {})
    return {}
