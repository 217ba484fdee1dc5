"""PDFs for playing on real paper. Importing this package imports no PDF library.

A game that can be printed has a module `printing.NAME`, which is a `GamePrinting`.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

from paperpitch import registry
from paperpitch.i18n.message import Message
from paperpitch.printing.booklet import Booklet, Stationery
from paperpitch.rules.contract import State


class GamePrinting(Protocol):
    CONTENTS: Message
    """What its PDF holds."""
    OPTIONS: tuple[str, ...]
    """The game's options that change it."""

    def draw(self, booklet: Booklet, start: State) -> None: ...


@cache
def printable() -> dict[str, GamePrinting]:
    modules = {game: f"{__name__}.{game}" for game in registry.NAMES}
    return {
        game: cast(GamePrinting, import_module(module))
        for game, module in modules.items()
        if find_spec(module)
    }


def game_pdf(start: State, stationery: Stationery) -> bytes:
    """All that is needed to play a game on a desk."""
    booklet = Booklet(registry.rules(start.game).title, stationery)
    printable()[start.game].draw(booklet, start)
    return booklet.bound()
