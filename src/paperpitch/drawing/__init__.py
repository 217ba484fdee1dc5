"""Pictures of positions. They are drawn from views, so no picture can hold a secret."""

from collections.abc import Iterable
from typing import Protocol

from paperpitch.rules.contract import Move, State, View


class GameDrawing(Protocol):
    """What the module `drawing.NAME` offers."""

    def svg(self, view: View, since: View | None = None) -> str:
        """A whole SVG document, north at the top. It may highlight what came after `since`."""

    def under_way(self, before: State, move: Move) -> Iterable[tuple[View, float]]:
        """For a film: what is seen while a move is made, each for so many seconds."""
