"""Reviews, analysis and puzzles."""

from paperpitch.services.coach.belongings import BELONGINGS
from paperpitch.services.coach.desk import Desk
from paperpitch.services.coach.free_board import FreeBoard
from paperpitch.services.coach.puzzles import Puzzles
from paperpitch.services.coach.reviews import Reviews
from paperpitch.services.coach.studies import Studies
from paperpitch.services.core import Core
from paperpitch.services.guards import Guards


class Coach:
    belongings = BELONGINGS

    def __init__(self, core: Core, guards: Guards) -> None:
        desk = Desk(core.workers)
        self.board = FreeBoard(desk, core.settings)
        self.reviews = Reviews(core, desk)
        self.studies = Studies(core, desk)
        self.puzzles = Puzzles(core.database, desk)
