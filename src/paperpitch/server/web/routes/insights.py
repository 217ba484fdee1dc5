"""The page of a player's own insights."""

from urllib.parse import urlencode

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from paperpitch import registry
from paperpitch.collection.insights import LEAST_GAMES, Slip
from paperpitch.server.services.analysis.puzzles import id_of_mistake
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._free_board import game_or_404, spending

router = APIRouter(include_in_schema=False)

_REVIEWED_AT_ONCE = 10


@router.api_route("/insights", methods=READ, dependencies=spending("reviews"))
async def insights(caller: Calling, game: str = "") -> HTMLResponse:
    service = caller.arcade.analysis.insights
    played = await service.games_of(caller.player)
    shown = game_or_404(game or next(iter(played), registry.names()[0]))
    report = await service.report(caller.player, shown.name)
    return page(
        caller,
        "analysis/insights.html",
        shown=shown,
        played=[registry.rules(name) for name in played],
        report=report,
        to_review=report.unreviewed[:_REVIEWED_AT_ONCE],
        least_games=LEAST_GAMES,
        puzzles_of=_puzzles_of,
    )


def _puzzles_of(slips: list[Slip]) -> str:
    first, *rest = (id_of_mistake(slip.source, slip.mistake.move) for slip in slips)
    return f"/puzzles/{first}?{urlencode({'then': ' '.join(rest)})}"
