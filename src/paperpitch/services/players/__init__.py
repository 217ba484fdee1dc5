"""Names, accounts, ratings, chips and the lobby."""

from paperpitch.services.core import Core
from paperpitch.services.guards import Guards
from paperpitch.services.play import Play


class Players:
    def __init__(self, core: Core, play: Play, guards: Guards) -> None:
        self._core = core
