"""Talk at a table, in text."""

from paperpitch.services.core import Core
from paperpitch.services.guards import Guards


class Chat:
    def __init__(self, core: Core, guards: Guards) -> None:
        self._core = core
