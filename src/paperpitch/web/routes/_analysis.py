"""The page that the analysis board and the review share."""

from typing import Any

from fastapi.responses import HTMLResponse

from paperpitch.coaching.games import coaching_of
from paperpitch.rules.contract import Game
from paperpitch.tables.table import Table
from paperpitch.web.caller import Caller
from paperpitch.web.routes._study import study_page


async def analysis_page(
    caller: Caller,
    game: Game,
    record: str,
    start: dict[str, Any],
    up: str = "/analysis",
    name: str = "",
) -> HTMLResponse:
    """`start` is as `js/study/analysis.js` describes it."""
    caller.arcade.settings.require("analysis")
    tree = await caller.arcade.coach.studies.tree_of(game.name, record)
    return study_page(
        caller,
        "coach/analysis.html",
        game,
        start | {"tree": tree},
        up=up,
        name=name,
        has_ends=coaching_of(game.name).ends is not None,
    )


async def table_text(caller: Caller, table: Table) -> str:
    people = await caller.arcade.players.names(table.seats)
    names = {player: person.name for player, person in people.items() if person.name}
    return await caller.arcade.coach.reviews.written(table, names)
