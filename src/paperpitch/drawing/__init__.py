"""Pictures of positions. They are drawn from views, so no picture can hold a secret."""

from typing import Protocol

from paperpitch.rules.contract import View


class GameDrawing(Protocol):
    """What the module `drawing.NAME` offers."""

    def svg(self, view: View) -> str:
        """A whole SVG document, north at the top."""
