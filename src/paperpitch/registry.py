"""Finds the games, and loads each part of one on first use.

A game is a package with a `MANIFEST`. The built-in ones are the packages under `paperpitch.game`.
Any other distribution adds one through an entry point in the group `paperpitch.games`.
"""

import pkgutil
import re
from dataclasses import dataclass, fields
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Literal, cast

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from paperpitch.bots.contract import GameBots
    from paperpitch.bots.evaluation import GameLines
    from paperpitch.drawing import GameDrawing
    from paperpitch.rules.contract import Game

ModulePart = Literal[
    "rules", "drawing", "bots", "lines", "people", "encoding", "analysis",
    "lesson", "printing", "terminal", "training", "extras",
]  # fmt: skip
FilePart = Literal["static", "templates", "puzzles"]

_GROUP = "paperpitch.games"
_BUILT_IN = "paperpitch.game"
_NAME = re.compile("[a-z][a-z0-9]{0,23}")
"""A game's name stands in addresses, records, cookies and the ids of environments."""
_REQUIRED_FILES = {
    "static": ("board.js", "board.css"),
    "templates": ("rules.html",),
    "puzzles": (".",),
}


class BrokenGame(ImportError):
    """An installed game that cannot be loaded."""


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """Names a game's parts, relative to its package. Only `rules` and `drawing` are required.

    docs/adding-a-game.md says what each part must offer, and what happens without it.
    """

    package: str
    rules: str
    drawing: str
    bots: str | None = None
    lines: str | None = None
    people: str | None = None
    encoding: str | None = None
    analysis: str | None = None
    lesson: str | None = None
    printing: str | None = None
    terminal: str | None = None
    training: str | None = None
    extras: str | None = None
    static: str | None = None
    templates: str | None = None
    puzzles: str | None = None
    place: int = 100
    """Games are listed by this, and then by name."""


@cache
def names() -> tuple[str, ...]:
    found = sorted({*built_in(), *_entry_points()})
    return tuple(sorted(found, key=lambda name: manifest(name).place))


@cache
def built_in() -> tuple[str, ...]:
    modules = pkgutil.iter_modules(import_module(_BUILT_IN).__path__)
    return tuple(module.name for module in modules if module.ispkg)


def exists(name: object) -> bool:
    """For a built-in game, this does not read the other distributions, which is slow."""
    return isinstance(name, str) and (name in built_in() or name in _entry_points())


def having(part: ModulePart | FilePart) -> list[str]:
    return [name for name in names() if getattr(manifest(name), part)]


@cache
def manifest(name: str) -> Manifest:
    """Every part that it names is checked to be there, without being imported."""
    if name in built_in():
        found = import_module(f"{_BUILT_IN}.{name}").MANIFEST
    else:
        point = _entry_points()[name]
        try:
            found = point.load()
        except (ImportError, AttributeError) as error:
            raise BrokenGame(f"the game {name} cannot load {point.value}: {error}") from error
    if not isinstance(found, Manifest):
        raise BrokenGame(f"the entry point of the game {name} must name a Manifest")
    for field in fields(found):
        if field.name not in ("package", "place") and (named := getattr(found, field.name)):
            _check_part(name, _folder(found), field.name, named)
    return found


def module(name: str, part: ModulePart) -> ModuleType | None:
    """None if the game's manifest does not name that part."""
    declared = manifest(name)
    named = getattr(declared, part)
    return import_module(f"{declared.package}.{named}") if named else None


def path(name: str, part: FilePart) -> Path | None:
    """None if the game's manifest does not name that part."""
    declared = manifest(name)
    named: str | None = getattr(declared, part)
    return _folder(declared) / named if named else None


@cache
def rules(name: str) -> "Game":
    game = getattr(module(name, "rules"), "GAME", None)
    if getattr(game, "name", None) != name:
        raise BrokenGame(f"the rules of the game {name} must have a GAME of that name")
    return cast("Game", game)


def drawing(name: str) -> "GameDrawing":
    return cast("GameDrawing", module(name, "drawing"))


def bots(name: str) -> "GameBots":
    return cast("GameBots", module(name, "bots") or _generic_bots(name))


def lines(name: str) -> "GameLines":
    return cast("GameLines", module(name, "lines") or _generic_bots(name))


def _generic_bots(name: str) -> object:
    return import_module("paperpitch.bots.generic").GenericBots(name)


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    found = {}
    for point in entry_points(group=_GROUP):
        if not _NAME.fullmatch(point.name):
            raise BrokenGame(
                f"{point.value} calls its game {point.name!r}, but a name is up to 24 small"
                " letters and digits, and starts with a letter"
            )
        if point.name in found or point.name in built_in():
            raise BrokenGame(f"{point.value} adds a second game called {point.name}")
        found[point.name] = point
    return found


def _folder(declared: Manifest) -> Path:
    return Path(import_module(declared.package).__path__[0])


def _check_part(game: str, folder: Path, part: str, named: str) -> None:
    if part in _REQUIRED_FILES:
        wanted = [folder / named / file for file in _REQUIRED_FILES[part]]
    else:
        stem = folder.joinpath(*named.split("."))
        wanted = [stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")]
    for file in wanted:
        if not file.is_file():
            raise BrokenGame(f"the game {game} names {named!r} as its {part}, but lacks {file}")
