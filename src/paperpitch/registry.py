"""Each game's parts by name, loaded on first use.

A game called NAME is the modules `rules.NAME`, `bots.NAME` and `drawing.NAME`, the browser board
`web/static/boards/NAME.js`, the rule page `web/templates/rules/NAME.html`, and its entry below.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from paperpitch.bots.contract import GameBots
    from paperpitch.bots.evaluation import GameLines
    from paperpitch.drawing import GameDrawing
    from paperpitch.rules.contract import Game

NAMES: tuple[str, ...] = ("bounce", "longline", "paperball", "cards")


def rules(name: str) -> "Game":
    return cast("Game", _part("rules", name).GAME)


def bots(name: str) -> "GameBots":
    return cast("GameBots", _part("bots", name))


def lines(name: str) -> "GameLines":
    return cast("GameLines", import_module(f"{_part('bots', name).__name__}.lines"))


def drawing(name: str) -> "GameDrawing":
    return cast("GameDrawing", _part("drawing", name))


def _part(layer: str, name: str) -> ModuleType:
    if name not in NAMES:
        raise KeyError(name)
    return import_module(f"paperpitch.{layer}.{name}")
