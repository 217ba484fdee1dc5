"""Reviews, analysis and puzzles."""

from paperpitch.services.core import Core
from paperpitch.services.guards import Guards


class Coach:
    def __init__(self, core: Core, guards: Guards) -> None:
        self._core = core
