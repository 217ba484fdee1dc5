"""Moves, and the ways to end a game and begin the next."""

from typing import Any

from paperpitch.web.caller import Caller
from paperpitch.web.commands import Command
from paperpitch.web.models import ForSeat, NewMove


async def _move(caller: Caller, table_id: str, new: NewMove) -> dict[str, Any]:
    receipt = await caller.arcade.play.move(table_id, caller.player, new.seat, new.move, new.number)
    return receipt._asdict()


async def _resign(caller: Caller, table_id: str, given: ForSeat) -> dict[str, Any]:
    return {"seq": (await caller.arcade.play.resign(table_id, caller.player, given.seat)).seq}


async def _rematch(caller: Caller, table_id: str, given: ForSeat) -> dict[str, Any]:
    return {"seq": (await caller.arcade.play.rematch(table_id, caller.player, given.seat)).seq}


COMMANDS = {
    "move": Command(NewMove, _move),
    "resign": Command(ForSeat, _resign),
    "rematch": Command(ForSeat, _rematch),
}
