"""The rules and the engine, for a board that has no table."""

import asyncio

from fastapi import APIRouter

from paperpitch.bots.levels import level_named
from paperpitch.rules import starting_at
from paperpitch.rules.contract import View
from paperpitch.server.services.analysis.openings import Among
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.models import Seat
from paperpitch.server.web.routes._free_board import BODY_BYTES, GivenPosition, spending

router = APIRouter(prefix="/positions", include_in_schema=False, max_body_size=BODY_BYTES)


class Answered(GivenPosition):
    seat: Seat
    level: str | int


class Explored(GivenPosition):
    among: Among


class Searched(GivenPosition):
    deep: bool = False


@router.post("/frame", dependencies=spending("analysis"))
async def frame(given: GivenPosition, caller: Calling) -> View:
    return await caller.arcade.analysis.board.frame(given.as_position())


@router.post("/ends", dependencies=spending("analysis"))
async def turn_ends(given: GivenPosition, caller: Calling) -> list[View]:
    return await caller.arcade.analysis.board.turn_ends(caller.player, given.as_position())


@router.post("/reply", dependencies=spending("engine"))
async def reply(given: Answered, caller: Calling) -> dict[str, str]:
    board, position = caller.arcade.analysis.board, given.as_position()
    return {
        "text": await board.reply(caller.player, position, given.seat, level_named(given.level))
    }


@router.post("/lines", dependencies=spending("engine"))
async def best_lines(given: Searched, caller: Calling) -> list[View]:
    return await caller.arcade.analysis.board.best_lines(
        caller.player, given.as_position(), given.deep
    )


@router.post("/openings", dependencies=spending("analysis"))
async def openings(given: Explored, caller: Calling) -> list[View]:
    return await caller.arcade.analysis.openings.at(caller.player, given.as_position(), given.among)


@router.post("/openings/index", dependencies=spending("engine"))
async def index_openings(given: Explored, caller: Calling) -> dict[str, bool]:
    """The page asks again for as long as there is `more`."""
    index = caller.arcade.analysis.openings.index_some
    return {"more": await index(caller.player, given.game, given.among)}


@router.post("/check", dependencies=spending("analysis"))
async def check(given: GivenPosition) -> View:
    """For the editor. Reading a position needs no compiled code, so this never waits for any."""
    state = await asyncio.to_thread(starting_at, given.game, {}, given.position)
    return {"text": state.to_text(), "outcome": state.outcome and state.outcome._asdict()}
