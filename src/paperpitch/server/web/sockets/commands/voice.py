"""The signalling of a call. docs/voice.md describes it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from paperpitch.server.web.caller import Caller
from paperpitch.server.web.models import Input
from paperpitch.server.web.sockets.commands import Command

_Whole = Annotated[int, Field(ge=0, lt=2**53)]


class _Handshake(Input):
    to: _Whole
    attempt: _Whole
    sdp: Annotated[str, Field(max_length=8000)]
    candidates: Annotated[list[Annotated[str, Field(max_length=400)]], Field(max_length=32)]


class _Signal(Input):
    """All that a window has to say about its end of the call, so that any one may be lost."""

    joined: _Whole
    left: bool = False
    muted: bool = False
    stuck: bool = False
    opus: bool = False
    trouble: Literal["blocked", "paused"] | None = None
    handshake: _Handshake | None = None


async def _signal(caller: Caller, table_id: str, signal: _Signal) -> dict[str, Any]:
    await caller.arcade.voice.signal(table_id, caller.player, signal.model_dump(exclude={"id"}))
    return {}


COMMANDS = {"voice": Command(_Signal, _signal)}
