"""Reviews, analysis and puzzles."""

from paperpitch.services.coach.free_board import FreeBoard
from paperpitch.services.core import Core
from paperpitch.services.guards import Guards


class Coach:
    def __init__(self, core: Core, guards: Guards) -> None:
        self.board = FreeBoard(core)
