"""The page of things to print, and its PDFs."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse

from paperpitch import printing, registry
from paperpitch.analysis.puzzles import GRADES
from paperpitch.printing import worksheets
from paperpitch.printing.booklet import Size, Stationery
from paperpitch.rules.options import value_from_text
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ

router = APIRouter(prefix="/print", include_in_schema=False)


@router.api_route("", methods=READ)
async def print_page(caller: Calling) -> HTMLResponse:
    return page(
        caller,
        "print.html",
        sheets=[(registry.rules(game), sheet) for game, sheet in printing.printable().items()],
        puzzle_games=[registry.rules(game) for game in worksheets.games()],
        grades=GRADES,
        worksheets=worksheets,
    )


@router.get("/puzzles.pdf")
async def puzzles_pdf(
    caller: Calling,
    paper: Size = "a4",
    game: str = "",
    grade: Annotated[int, Query(ge=GRADES[0], le=GRADES[-1])] | Literal[""] = "",
    count: Annotated[int, Query(ge=1, le=worksheets.MOST)] = worksheets.USUAL_COUNT,
    number: Annotated[int, Query(alias="set", ge=1, le=worksheets.MOST_SETS)] = 1,
) -> Response:
    puzzles = worksheets.chosen(game or None, grade or None, count, number)
    await caller.arcade.limiter.spend("pictures", caller.address)
    stationery = Stationery(paper, caller.language.code)
    pdf = await caller.arcade.workers.background.run(worksheets.pdf, puzzles, stationery)
    return _shown(pdf, f"puzzles-{number}-{paper}")


@router.get("/{name}.pdf")
async def game_pdf(name: str, request: Request, caller: Calling, paper: Size = "a4") -> Response:
    if name not in printing.printable():
        raise HTTPException(404)
    given, useful = request.query_params, printing.printable()[name].OPTIONS
    options = {key: value_from_text(given[key]) for key in useful if given.get(key)}
    start = registry.rules(name).new(options)
    await caller.arcade.limiter.spend("pictures", caller.address)
    stationery = Stationery(paper, caller.language.code)
    pdf = await caller.arcade.workers.background.run(printing.game_pdf, start, stationery)
    return _shown(pdf, f"{name}-{paper}")


def _shown(pdf: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'inline; filename="{name}.pdf"'}
    return Response(pdf, headers=headers, media_type="application/pdf")
