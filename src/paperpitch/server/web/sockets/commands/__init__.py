"""What a table's socket takes. Each module here has `COMMANDS`, by their `type`."""

import pkgutil
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from pydantic import BaseModel

from paperpitch.server.web.caller import Caller


class Command(NamedTuple):
    model: type[BaseModel]
    """The message's fields, without `type` and `id`."""
    obey: Callable[[Caller, str, Any], Awaitable[Mapping[str, Any]]]
    """Takes the caller, the table's id and the fields, and gives the fields of the `ack`."""


@cache
def commands() -> dict[str, Command]:
    modules = [import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)]
    return {name: command for module in modules for name, command in module.COMMANDS.items()}
