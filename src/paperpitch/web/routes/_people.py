"""What the templates in `players/` are given, to name people and to list games."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated

from fastapi import Query

from paperpitch import registry
from paperpitch.services.players.profiles import waits_for
from paperpitch.tables.clock import clock_named
from paperpitch.tables.holders import COMPUTERS
from paperpitch.web.caller import Caller

Before = Annotated[str | None, Query(pattern="^[0-9a-z]{1,32}$")]
"""The table that the last page of a history ended with."""


async def about(caller: Caller, ids: Iterable[str | None]) -> dict[str, object]:
    known = {player for player in ids if player}
    return {
        "people": await caller.arcade.players.names(known),
        "ratings": await caller.arcade.players.ratings(known),
        "games": {name: registry.rules(name) for name in registry.NAMES},
        "computers": COMPUTERS,
        "clock_named": clock_named,
        "waits_for": waits_for,
        "moment": lambda at: datetime.fromtimestamp(at, UTC),
    }
