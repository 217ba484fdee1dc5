"""Reviews of finished tables, and of games that are pasted or uploaded."""

import json

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from paperpitch import registry
from paperpitch.rules.contract import View
from paperpitch.services.coach.fair_play import check_table
from paperpitch.tables.holders import COMPUTERS
from paperpitch.web.caller import Calling
from paperpitch.web.routes import READ
from paperpitch.web.routes._analysis import analysis_page, table_text
from paperpitch.web.routes._study import spending

router = APIRouter(include_in_schema=False)


@router.api_route("/review/{review_id}", methods=READ)
async def review_page(review_id: str, caller: Calling) -> Response:
    """The page asks for the review, so that a link's preview starts none."""
    review = await caller.arcade.coach.reviews.stored(review_id)
    if review and review.upload:
        summary = json.loads(review.summary)
        start = {"review": review.id, "seats": summary["seats"], "quick": summary["quick"]}
        game, text = registry.rules(review.game), review.record.decode()
        return await analysis_page(caller, game, text, start, up=f"/uploads/{review.upload}")
    table = await caller.arcade.rooms.table(review_id)
    check_table(table)
    if table.status != "over":
        return RedirectResponse(f"/analysis/table/{table.id}")
    level = next((COMPUTERS[holder] for holder in table.seats if holder in COMPUTERS), None)
    start = {"review": table.id, "seats": table.held_by(caller.player), "level": level}
    text = await table_text(caller, table)
    return await analysis_page(caller, table.game, text, start, up=f"/t/{table.id}")


@router.post("/review/{review_id}", dependencies=spending("reviews"))
async def ask_for_review(review_id: str, caller: Calling) -> View:
    return await caller.arcade.coach.reviews.ask(review_id)


@router.get("/review/{review_id}/progress")
async def review_progress(review_id: str, caller: Calling, response: Response) -> View:
    response.headers["Cache-Control"] = "no-store"
    return await caller.arcade.coach.reviews.progress(review_id)
