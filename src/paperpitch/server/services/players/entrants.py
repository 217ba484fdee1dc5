"""In a tournament's games, players go by the names under which they entered it."""

import contextlib
from collections.abc import Collection
from typing import NamedTuple

from paperpitch import registry
from paperpitch.server.services.core import Core
from paperpitch.server.store import tournaments
from paperpitch.server.store.access import Database
from paperpitch.server.tables.events import Opened
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table
from paperpitch.server.tournaments.rounds import result_of
from paperpitch.server.tournaments.tags import tags_by_table


class TournamentGame(NamedTuple):
    opponent: str
    title: str
    """The tournament's title, which may be empty."""


async def tournament_tags(database: Database, table: Table) -> dict[str, str]:
    """The tags that a tournament adds to a record. Only a ruling outlasts the tournament."""
    tags = await _tags_of(database, table)
    if table.outcome and table.state.outcome not in (None, table.outcome):
        return {**tags, "Ruling": result_of(table.outcome)}
    return tags


async def entrant_names(database: Database, table: Table) -> dict[str, str]:
    """The name of each seat's holder, by player id. It is empty outside a tournament."""
    tags = await _tags_of(database, table)
    return {holder: tags[f"Seat{seat}"] for seat, holder in enumerate(table.seats) if tags}


async def tournament_games(
    core: Core, player: str, table_ids: Collection[str]
) -> dict[str, TournamentGame]:
    """Those of a player's tables that a tournament paired, by table id."""
    games = {}
    for table_id, (_, _, opened) in (await core.log.openings(table_ids)).items():
        if isinstance(opened, Opened) and opened.event and registry.exists(opened.game):
            table = await core.cache.table(table_id)
            if player in table.seats and (tags := await _tags_of(core.database, table)):
                opponent = tags[f"Seat{1 - table.seats.index(player)}"]
                games[table.id] = TournamentGame(opponent, tags.get("Event", ""))
    return games


async def _tags_of(database: Database, table: Table) -> dict[str, str]:
    if tournament_id := table.terms.event:
        with contextlib.suppress(Refused):
            _, tournament = await database.read(tournaments.load, tournament_id)
            return tags_by_table(tournament).get(table.id, {})
    return {}
