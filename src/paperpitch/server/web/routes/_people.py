"""What the templates in `players/` are given, to name people and to list games."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import Annotated

from fastapi import Query

from paperpitch import registry
from paperpitch.server.services.players.entrants import tournament_games
from paperpitch.server.services.players.profiles import waits_for
from paperpitch.server.tables.clock import clock_named
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.timing import seconds_left
from paperpitch.server.web.caller import Caller

Before = Annotated[str | None, Query(pattern="^[0-9a-z]{1,32}$")]
"""The table that the last page of a history ended with."""


async def about(
    caller: Caller, ids: Iterable[str | None], tables: Collection[str] = ()
) -> dict[str, object]:
    """`tables` are those of the caller's own that the page lists."""
    arcade = caller.arcade
    in_tournaments = await tournament_games(arcade, caller.player, tables) if tables else {}
    known = {player for player in ids if player}
    now = await arcade.play.uptime.moment()
    return {
        "seconds_left": lambda table: seconds_left(table, table.seats.index(caller.player), now),
        "people": await caller.arcade.players.names(known),
        "ratings": await caller.arcade.players.ratings(known),
        "event_games": in_tournaments,
        "games": {name: registry.rules(name) for name in registry.names()},
        "computers": COMPUTERS,
        "clock_named": clock_named,
        "waits_for": waits_for,
        "moment": lambda at: datetime.fromtimestamp(at, UTC),
    }
