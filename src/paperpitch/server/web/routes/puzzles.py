"""Puzzles."""

import time
from collections import defaultdict
from datetime import date
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup
from pydantic import Field

from paperpitch import registry
from paperpitch.analysis.corrections import Correction
from paperpitch.analysis.puzzles import GRADES, day_of, of_the_day, shipped
from paperpitch.analysis.tree import MOST_MOVES
from paperpitch.rules.contract import View
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.models import Input
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._free_board import (
    BODY_BYTES,
    GivenMove,
    free_board_page,
    spending,
)

router = APIRouter(prefix="/puzzles", include_in_schema=False, max_body_size=BODY_BYTES)


class GivenAnswer(Input):
    moves: list[GivenMove] = Field(max_length=MOST_MOVES)


def _today() -> date:
    return day_of(time.time())


@router.api_route("", methods=READ)
async def front_of_puzzles(caller: Calling) -> HTMLResponse:
    puzzles, daily = caller.arcade.analysis.puzzles, of_the_day(_today())
    progress = await puzzles.progress(caller.player)
    solved: dict[tuple[str, int], list[bool]] = defaultdict(list)
    for puzzle in shipped().values():
        solved[puzzle.game, puzzle.grade].append(progress.has_solved(puzzle.id))
    return page(
        caller,
        "analysis/puzzles.html",
        games={name: registry.rules(name) for name in registry.names()},
        grades=GRADES,
        solved=dict(solved),
        progress=progress,
        today=_today(),
        daily=daily,
        daily_picture=Markup(daily.position.state()._repr_svg_()),
        own=await puzzles.own(caller.player),
    )


@router.api_route("/daily", methods=READ)
async def daily_puzzle() -> RedirectResponse:
    return RedirectResponse(f"/puzzles/{of_the_day(_today()).id}")


@router.api_route("/next", methods=READ)
async def next_puzzle(
    caller: Calling,
    game: str | None = None,
    grade: Annotated[int | None, Query(ge=GRADES[0], le=GRADES[-1])] = None,
    after: str | None = None,
) -> RedirectResponse:
    """Of a game's shipped puzzles, or without a game, of the caller's own."""
    puzzles = caller.arcade.analysis.puzzles
    progress = await puzzles.progress(caller.player)
    if game is None:
        left = (row.id for row in await puzzles.own(caller.player) if row.id != after)
        found = next((each for each in left if not progress.has_solved(each)), None)
    else:
        puzzle = progress.next_puzzle(game, grade, after, await puzzles.ratings())
        found = puzzle.id if puzzle else None
    query = f"?grade={grade}" if grade else ""
    return RedirectResponse(f"/puzzles/{found}{query}" if found else "/puzzles")


@router.api_route("/{puzzle_id}", methods=READ)
async def puzzle_page(
    puzzle_id: str, caller: Calling, grade: str = "", then: str = ""
) -> HTMLResponse:
    """With `grade`, the next puzzle keeps to this one's. A mistake leads to those of `then`."""
    puzzles = caller.arcade.analysis.puzzles
    puzzle, review = await puzzles.find(caller.player, puzzle_id)
    start = {
        "id": puzzle_id,
        "options": dict(puzzle.position.options),
        "position": puzzle.position.start,
        "played": puzzle.played if isinstance(puzzle, Correction) else None,
        "moves": [move._asdict() for move in puzzle.position.moves],
        "seat": puzzle.seat,
        "task": puzzle.task,
    }
    among = {} if review else {"game": puzzle.game} | ({"grade": puzzle.grade} if grade else {})
    onward = f"/puzzles/next?{urlencode({**among, 'after': puzzle_id})}"
    if isinstance(puzzle, Correction):
        first, *rest = then.split() or [""]
        onward = f"/puzzles/{quote(first, safe='')}?{urlencode({'then': ' '.join(rest)})}"
        onward = onward if first else f"/insights?game={puzzle.game}"
    return free_board_page(
        caller,
        "analysis/puzzle.html",
        registry.rules(puzzle.game),
        start,
        puzzle=puzzle,
        review=review,
        is_daily=puzzle == of_the_day(_today()),
        grades=GRADES,
        onward=onward,
        rating=None if review else await puzzles.rating_of(puzzle),
    )


@router.post("/{puzzle_id}/answer", dependencies=spending("engine"))
async def answer(puzzle_id: str, given: GivenAnswer, caller: Calling) -> View:
    moves = [move.as_move() for move in given.moves]
    verdict, replies = await caller.arcade.analysis.puzzles.answer(caller.player, puzzle_id, moves)
    return {"verdict": verdict, "replies": [move._asdict() for move in replies]}


@router.post("/{puzzle_id}/solution", dependencies=spending("analysis"))
async def solution(puzzle_id: str, caller: Calling) -> list[View]:
    moves = await caller.arcade.analysis.puzzles.solution(caller.player, puzzle_id)
    return [move._asdict() for move in moves]
