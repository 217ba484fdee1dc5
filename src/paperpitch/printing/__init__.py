"""PDFs for playing on real paper. Importing this package imports no PDF library.

A game that can be printed has a `printing` module, which is a `GamePrinting`.
"""

from functools import cache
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
    games = registry.having("printing")
    return {game: cast(GamePrinting, registry.module(game, "printing")) for game in games}


def game_pdf(start: State, stationery: Stationery) -> bytes:
    """All that is needed to play a game on a desk."""
    booklet = Booklet(registry.rules(start.game).title, stationery)
    printable()[start.game].draw(booklet, start)
    return booklet.bound()
