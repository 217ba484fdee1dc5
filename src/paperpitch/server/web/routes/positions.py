"""The rules and the engine, for a board that has no table."""

from typing import Literal

from fastapi import APIRouter

from paperpitch.rules.contract import View
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.models import Seat
from paperpitch.server.web.routes._free_board import BODY_BYTES, GivenPosition, spending

router = APIRouter(prefix="/positions", include_in_schema=False, max_body_size=BODY_BYTES)


class Answered(GivenPosition):
    seat: Seat
    level: Literal["random", "greedy", 1, 2, 3, 4, 5]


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
    return {"text": await board.reply(caller.player, position, given.seat, given.level)}


@router.post("/lines", dependencies=spending("engine"))
async def best_lines(given: Searched, caller: Calling) -> list[View]:
    return await caller.arcade.analysis.board.best_lines(
        caller.player, given.as_position(), given.deep
    )
