"""The limits on what one caller may ask for."""

from paperpitch.services.core import Core


class Guards:
    def __init__(self, core: Core) -> None:
        self._core = core
