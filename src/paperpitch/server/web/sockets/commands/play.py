"""Moves, offers, and the ways to end a game and begin the next."""

from collections.abc import Awaitable, Callable
from typing import Any

from paperpitch.server.services.tables.play import Play, Receipt
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.view import time_view
from paperpitch.server.web.caller import Caller
from paperpitch.server.web.models import (
    Attend,
    Decline,
    ForSeat,
    Input,
    NewLine,
    NewMove,
    Proposal,
    Takeback,
)
from paperpitch.server.web.sockets.commands import Command


def _move(caller: Caller, table_id: str, new: NewMove) -> Awaitable[Receipt]:
    return caller.arcade.play.move(table_id, caller.player, new.seat, new.move, new.number)


def _acting(model: type[ForSeat], act: Callable[..., Awaitable[Table]]) -> Command:
    """For a method of `Play` whose parameters are the model's fields."""

    async def obey(caller: Caller, table_id: str, given: ForSeat) -> dict[str, Any]:
        fields = {name: getattr(given, name) for name in model.model_fields}
        return {"seq": (await act(caller.arcade.play, table_id, caller.player, **fields)).seq}

    return Command(model, obey)


async def _abort(caller: Caller, table_id: str, _: ForSeat) -> dict[str, Any]:
    return {"seq": (await caller.arcade.play.abort(table_id, caller.player)).seq}


async def _rematch(caller: Caller, table_id: str, given: Proposal) -> dict[str, Any]:
    await caller.arcade.limiter.spend("tables", caller.address)
    table = await caller.arcade.play.rematch(table_id, caller.player, given.seat, given.accept)
    return {"seq": table.seq}


async def _attend(caller: Caller, table_id: str, given: Attend) -> dict[str, Any]:
    arcade = caller.arcade
    arcade.broadcaster.set_away(table_id, caller.connection.state.connection, not given.here)
    if given.here:
        return {"seq": (await arcade.play.attend(table_id, caller.player)).seq}
    return {"seq": (await arcade.cache.table(table_id)).seq}


async def _time(caller: Caller, table_id: str, _: Input) -> dict[str, Any]:
    play = caller.arcade.play
    table = await play.look(table_id, caller.player, away=True)
    return time_view(table, await play.uptime.moment())


async def _say(caller: Caller, table_id: str, new: NewLine) -> dict[str, Any]:
    return {"line": await caller.arcade.chat.say(table_id, caller.player, new.text, new.key)}


COMMANDS = {
    "move": Command(NewMove, _move),
    "resign": _acting(ForSeat, Play.resign),
    "claim": _acting(ForSeat, Play.claim),
    "draw": _acting(Proposal, Play.draw),
    "takeback": _acting(Takeback, Play.takeback),
    "decline": _acting(Decline, Play.decline),
    "abort": Command(ForSeat, _abort),
    "rematch": Command(Proposal, _rematch),
    "attend": Command(Attend, _attend),
    "time": Command(Input, _time),
    "say": Command(NewLine, _say),
}
