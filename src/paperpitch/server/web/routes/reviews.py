"""Reviews of finished tables, and of games that are pasted or uploaded."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from paperpitch.rules.contract import View
from paperpitch.server.services.analysis.fair_play import check_table
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._analysis import review_page
from paperpitch.server.web.routes._free_board import spending

router = APIRouter(include_in_schema=False)


@router.api_route("/review/{review_id}", methods=READ)
async def review(review_id: str, caller: Calling) -> Response:
    """The page asks for the review, so that a link's preview starts none."""
    stored = await caller.arcade.analysis.reviews.stored(review_id)
    saved = await caller.arcade.analysis.saved.own(caller.player, None, review_id)
    if stored and stored.upload:
        return await review_page(caller, stored, saved)
    table = await caller.arcade.cache.table(review_id)
    check_table(table)
    if table.status != "over":
        return RedirectResponse(f"/analysis/table/{table.id}")
    return await review_page(caller, table, saved)


@router.post("/review/{review_id}", dependencies=spending("reviews"))
async def ask_for_review(review_id: str, caller: Calling) -> View:
    return await caller.arcade.analysis.reviews.ask(caller.player, review_id)


@router.get("/review/{review_id}/progress")
async def review_progress(review_id: str, caller: Calling, response: Response) -> View:
    response.headers["Cache-Control"] = "no-store"
    return await caller.arcade.analysis.reviews.progress(review_id)
