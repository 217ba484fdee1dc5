"""The page that the analysis board and the review share."""

import json
from typing import Any

from fastapi.responses import HTMLResponse

from paperpitch import registry
from paperpitch.analysis.contract import analysis_of
from paperpitch.bots.levels import rating_of
from paperpitch.bots.people import people_of
from paperpitch.rules.contract import Game, View
from paperpitch.server.services.players import entrants, roster
from paperpitch.server.store import Row
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.table import Table
from paperpitch.server.web.assets.files import assets
from paperpitch.server.web.caller import Caller
from paperpitch.server.web.routes._free_board import free_board_page


async def analysis_page(
    caller: Caller,
    game: Game,
    record: str,
    start: dict[str, Any],
    up: str = "/analysis",
    name: str = "",
) -> HTMLResponse:
    """`start` is as `js/analysis/analysis.js` describes it."""
    caller.arcade.settings.require("analysis")
    tree = await caller.arcade.analysis.saved.tree_of(game.name, record)
    return free_board_page(
        caller,
        "analysis/analysis.html",
        game,
        start | {"tree": tree},
        up=up,
        name=name,
        strengths=people.OPPONENTS if (people := people_of(game.name)) else (),
        has_ends=analysis_of(game.name).ends is not None,
        has_editor=has_editor(game),
        has_openings=game.from_fields is not None,
    )


def has_editor(game: Game) -> bool:
    return f"games/{game.name}/editor.js" in assets()


async def review_page(caller: Caller, reviewed: Row | Table, saved: Row | None) -> HTMLResponse:
    """Of a finished table or an uploaded game, with the analysis that the caller saved from it."""
    start: dict[str, Any] = {"review": reviewed.id}
    if isinstance(reviewed, Table):
        level = next((COMPUTERS[holder] for holder in reviewed.seats if holder in COMPUTERS), None)
        start |= {"seats": reviewed.held_by(caller.player), "level": level}
        start["opponentRating"] = level and (
            rating_of(level) or registry.bots(reviewed.game.name).RATINGS.get(level)
        )
        game, text, up = reviewed.game, await table_text(caller, reviewed), f"/t/{reviewed.id}"
    else:
        summary = json.loads(reviewed.summary)
        start |= {"seats": summary["seats"], "quick": summary["quick"]}
        game, text = registry.rules(reviewed.game), reviewed.record.decode()
        up = f"/uploads/{reviewed.upload}"
    if saved is None or saved.game != game.name:
        return await analysis_page(caller, game, text, start, up)
    start |= start_of(saved, own=True) | {"saved": await tree_of(caller, saved)}
    return await analysis_page(caller, game, text, start, up, saved.title)


def start_of(saved: Row, own: bool) -> dict[str, Any]:
    where = {"path": json.loads(saved.path), "side": saved.side}
    return where | {"savedId": saved.id if own else None, "version": saved.version}


async def tree_of(caller: Caller, saved: Row) -> View:
    return await caller.arcade.analysis.saved.tree_of(saved.game, saved.record.decode())


async def table_text(caller: Caller, table: Table) -> str:
    names = await roster.names_for_records(caller.arcade, table.seats)
    names |= await entrants.entrant_names(caller.arcade.database, table)
    return await caller.arcade.analysis.reviews.written(table, names)
