"""Tournaments that an organiser runs."""

from paperpitch.services.core import Core
from paperpitch.services.guards import Guards
from paperpitch.services.play import Play
from paperpitch.services.players import Players


class Club:
    def __init__(self, core: Core, play: Play, players: Players, guards: Guards) -> None:
        self._core = core
