"""Games that are pasted or uploaded, and the page that lists them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from paperpitch import registry
from paperpitch.rules import from_text, position_text
from paperpitch.rules.contract import View
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._free_board import spending, words_of

router = APIRouter(include_in_schema=False)


@router.post("/uploads", dependencies=spending("uploads"))
async def upload(
    request: Request,
    caller: Calling,
    response: Response,
    name: Annotated[str, Query(max_length=100)] = "",
) -> dict[str, str]:
    """The body is the file. One good game alone leads straight to its review, and a
    position to the analysis board."""
    uploads, gettext = caller.arcade.analysis.uploads, caller.language.translations.gettext
    body = await request.body()
    if len(body) <= position_text.LONGEST and position_text.looks_like_one(
        text := body.decode("latin-1")
    ):
        state = from_text(text)
        return {"url": f"/analysis/{state.game}?position={state.to_text()}"}
    upload_id = await uploads.add(caller.player, body, name, gettext)
    caller.remember(response)
    listing = await uploads.listing(upload_id)
    faults = listing["faults"]
    alone = len(listing["games"]) == 1 and not (faults["count"] or faults["skipped"])
    return {"url": f"/review/{listing['games'][0]['id']}" if alone else f"/uploads/{upload_id}"}


@router.api_route("/uploads/{upload_id}", methods=READ)
async def upload_page(upload_id: str, caller: Calling) -> HTMLResponse:
    listing = await caller.arcade.analysis.uploads.listing(upload_id)
    games = {game["game"] for game in listing["games"]}
    words = {name: words_of(caller, registry.rules(name)) for name in games}
    start = {"id": upload_id, "games": listing["games"], "words": words}
    return page(caller, "analysis/upload.html", start=start, listing=listing)


@router.get("/uploads/{upload_id}/games")
async def upload_games(upload_id: str, caller: Calling, response: Response) -> View:
    response.headers["Cache-Control"] = "no-store"
    return await caller.arcade.analysis.uploads.listing(upload_id)


@router.post("/uploads/{upload_id}/delete")
async def remove_upload(upload_id: str, caller: Calling) -> dict[str, str]:
    await caller.arcade.analysis.uploads.remove(upload_id, caller.player)
    return {}
