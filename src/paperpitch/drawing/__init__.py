"""Pictures of positions. They are drawn from views, so no picture can hold a secret."""

from collections.abc import Iterable
from typing import Protocol

from paperpitch.rules.contract import Move, State, View


class GameDrawing(Protocol):
    """What a game's `drawing` module offers."""

    def svg(self, view: View, since: View | None = None) -> str:
        """A whole SVG document, north at the top. It may highlight what came after `since`."""

    def under_way(self, before: State, move: Move) -> Iterable[tuple[View, float]]:
        """Optional, for a film: the views seen while a move is made, each with its seconds."""
