"""Carries out the commands that arrive on one socket, one at a time and in order."""

import asyncio
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union

import orjson
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, create_model

from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.server.services.runtime.rate_limiter import SocketBudget
from paperpitch.server.store.access import Unavailable
from paperpitch.server.web.caller import Caller
from paperpitch.server.web.models import CommandId
from paperpitch.server.web.problems import problem_of
from paperpitch.server.web.sockets.commands import commands

if TYPE_CHECKING:
    from paperpitch.server.web.sockets.wire import WiredProtocol

_EXPECTED = (ExplainedError, Unavailable, ValidationError)


class _Envelope(BaseModel):
    """A command, and the client's own number for it, which its answer repeats."""

    model_config = ConfigDict(extra="allow")
    id: CommandId | None = None
    type: str = ""


def _envelope_fields(name: str) -> dict[str, Any]:
    return {"type": (Literal[name], ...), "id": (CommandId | None, None)}


@cache
def _reader() -> Callable[[str | bytes], Any]:
    """It checks a whole message in one pass."""
    models = tuple(
        create_model(name, __base__=model, **_envelope_fields(name))
        for name, (model, _) in commands().items()
    )
    message: Any = Annotated[Union[models], Field(discriminator="type")]  # noqa: UP007
    return TypeAdapter(message).validator.validate_json


class Answerer:
    def __init__(self, caller: Caller, table_id: str) -> None:
        self._caller = caller
        self._table_id = table_id
        self._read, self._commands = _reader(), commands()
        self._unsent: tuple[int | None, asyncio.Future[Mapping[str, Any]]] | None = None

    async def answer(self, text: str | bytes) -> bytes:
        number, outcome = self._unsent or self._start(text)
        self._unsent = None
        await asyncio.wait([outcome])
        return self._frame(number, outcome)

    def intercept(self, wire: "WiredProtocol", budget: SocketBudget, text: bytes) -> bool:
        """Takes a message straight from the wire, which spares waking the socket's task twice."""
        if budget.left == 0:
            return False
        budget.left -= 1
        number, outcome = self._start(text)
        outcome.add_done_callback(partial(self._send, wire, number))
        return True

    def _send(
        self, wire: "WiredProtocol", number: int | None, outcome: asyncio.Future[Mapping[str, Any]]
    ) -> None:
        succeeded = not outcome.cancelled() and outcome.exception() is None
        if succeeded and wire.write_text(self._frame(number, outcome)):
            wire.release()
        else:
            # The socket's task can wait for a slow reader, and knows what to do with a failure.
            self._unsent = number, outcome
            wire.release(wake=True)

    def _start(self, text: str | bytes) -> tuple[int | None, asyncio.Future[Mapping[str, Any]]]:
        try:
            given = self._read(text)
        except (ExplainedError, ValidationError):
            return self._malformed(text)
        outcome = self._commands[given.type].obey(self._caller, self._table_id, given)
        if not isinstance(outcome, asyncio.Future):
            outcome = asyncio.ensure_future(outcome)
        return given.id, outcome

    def _malformed(self, text: str | bytes) -> tuple[int | None, asyncio.Future[Mapping[str, Any]]]:
        """Reads the message again in two steps, to find its id and to name the field at fault."""
        number, refusal = None, asyncio.get_running_loop().create_future()
        cause = Message("type must be one of {names}", names=", ".join(self._commands))
        try:
            envelope = _Envelope.model_validate_json(text)
            number = envelope.id
            if command := self._commands.get(envelope.type):
                command.model.model_validate(envelope.model_extra)
        except (ExplainedError, ValidationError) as error:
            refusal.set_exception(error)
        else:
            refusal.set_exception(ExplainedError(cause))
        return number, refusal

    def _frame(self, number: int | None, outcome: asyncio.Future[Mapping[str, Any]]) -> bytes:
        try:
            return orjson.dumps({"type": "ack", **outcome.result(), "id": number})
        except _EXPECTED as error:
            problem = problem_of(error).body(self._caller.language)
            return orjson.dumps({"type": "refused", **problem, "id": number})
