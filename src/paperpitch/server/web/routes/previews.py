"""The picture for a table's link."""

from fastapi import APIRouter, Response

from paperpitch.drawing import preview
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.previews import news_of
from paperpitch.server.web.routes import READ

router = APIRouter(include_in_schema=False)

# The page names the picture with the table's `seq`, so a table that has moved on has another.
_KEPT = {"Cache-Control": "public, max-age=3600"}


@router.api_route("/t/{table_id}/preview.png", methods=READ)
async def table_picture(table_id: str, caller: Calling, language: str = "") -> Response:
    """A chat app fetches it with no cookie and no language, so the address names the language."""
    table = await caller.arcade.cache.table(table_id)
    await caller.arcade.limiter.spend("pictures", caller.address)
    gettext = caller.site.languages.negotiate(language).translations.gettext
    words = table.game.title.translated(gettext), news_of(table).translated(gettext)
    png = await caller.arcade.workers.background.run(
        preview.png, table.game.name, table.state.view(), *words
    )
    return Response(png, headers=_KEPT, media_type="image/png")
