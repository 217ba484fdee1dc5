"""What a game may add to the arcade: the `EXTRAS` of its `extras` module."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, cast

from paperpitch import registry
from paperpitch.i18n.message import Message


@dataclass(frozen=True, kw_only=True)
class Extras:
    cover: Callable[[], str] | None = None
    """The front page's picture, as SVG, if not the starting position. It runs nothing compiled."""
    pages: Mapping[str, Message] = field(default_factory=dict)
    """Titles by name. The game's `templates/NAME.html` is served at `/games/GAME/NAME`."""
    computations: Mapping[str, Callable[[dict[str, Any]], dict[str, Any]]] = field(
        default_factory=dict
    )
    """Module-level functions from JSON to JSON, which `compute` in `api.js` runs in a worker.
    They raise an `ExplainedError` for bad input."""


@cache
def extras_of(game: str) -> Extras:
    module = registry.module(game, "extras")
    return cast(Extras, module.EXTRAS) if module else Extras()
