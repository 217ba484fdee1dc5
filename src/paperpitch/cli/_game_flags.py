"""The games' declared options as flags."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Annotated, TypeVar

import typer

from paperpitch import registry
from paperpitch.rules.options import Number, Value, value_from_text

C = TypeVar("C", bound=Callable[..., None])


def with_game_flags(command: C) -> C:
    """Give a command's `**flags` one flag for each option that some game lets players choose."""
    uses = defaultdict(list)
    for game in registry.names():
        for option in registry.rules(game).options:
            if not (isinstance(option, Number) and option.drawn):
                uses[option.name].append(f"{game}: {option.allowed()}.")
    signature = inspect.signature(command)
    own = [given for given in signature.parameters.values() if given.kind != given.VAR_KEYWORD]
    # Another package's game may have an option with the name of one of the command's own flags.
    free = [name for name in uses if name not in signature.parameters]
    added = [_flag(name, " ".join(uses[name])) for name in free]
    command.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
    return command


def _flag(name: str, help_text: str) -> inspect.Parameter:
    option = typer.Option(metavar="VALUE", help=help_text, rich_help_panel="Game options")
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, option]
    )


def game_options(flags: Mapping[str, str | None]) -> dict[str, Value]:
    return {name: value_from_text(text) for name, text in flags.items() if text is not None}
