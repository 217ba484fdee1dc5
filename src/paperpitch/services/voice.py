"""Calls between a table's two players."""

from paperpitch.services.core import Core
from paperpitch.services.guards import Guards


class Voice:
    def __init__(self, core: Core, guards: Guards) -> None:
        self._core = core
