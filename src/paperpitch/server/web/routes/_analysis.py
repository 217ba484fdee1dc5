"""The page that the analysis board and the review share."""

import json
from typing import Any

from fastapi.responses import HTMLResponse
from sqlalchemy import Row

from paperpitch import registry
from paperpitch.analysis.contract import analysis_of
from paperpitch.rules.contract import Game, View
from paperpitch.server.services.players import entrants, roster
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.table import Table
from paperpitch.server.web.caller import Caller
from paperpitch.server.web.routes._free_board import study_page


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
        "analysis/analysis.html",
        game,
        start | {"tree": tree},
        up=up,
        name=name,
        has_ends=analysis_of(game.name).ends is not None,
    )


async def review_page(
    caller: Caller, reviewed: Row[Any] | Table, study: Row[Any] | None
) -> HTMLResponse:
    """Of a finished table or an uploaded game, with the analysis that the caller saved from it."""
    start: dict[str, Any] = {"review": reviewed.id}
    if isinstance(reviewed, Table):
        level = next((COMPUTERS[holder] for holder in reviewed.seats if holder in COMPUTERS), None)
        start |= {"seats": reviewed.held_by(caller.player), "level": level}
        game, text, up = reviewed.game, await table_text(caller, reviewed), f"/t/{reviewed.id}"
    else:
        summary = json.loads(reviewed.summary)
        start |= {"seats": summary["seats"], "quick": summary["quick"]}
        game, text = registry.rules(reviewed.game), reviewed.record.decode()
        up = f"/uploads/{reviewed.upload}"
    if study is None or study.game != game.name:
        return await analysis_page(caller, game, text, start, up)
    start |= start_of(study, own=True) | {"saved": await tree_of(caller, study)}
    return await analysis_page(caller, game, text, start, up, study.title)


def start_of(study: Row[Any], own: bool) -> dict[str, Any]:
    where = {"path": json.loads(study.path), "side": study.side}
    return where | {"study": study.id if own else None, "version": study.version}


async def tree_of(caller: Caller, study: Row[Any]) -> View:
    return await caller.arcade.coach.studies.tree_of(study.game, study.record.decode())


async def table_text(caller: Caller, table: Table) -> str:
    names = await roster.names_for_records(caller.arcade, table.seats)
    names |= await entrants.entrant_names(caller.arcade.database, table)
    return await caller.arcade.coach.reviews.written(table, names)
