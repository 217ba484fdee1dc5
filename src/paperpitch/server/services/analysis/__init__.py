"""Reviews, analysis and puzzles."""

from paperpitch.services.coach.backroom import Backroom
from paperpitch.services.coach.belongings import BELONGINGS
from paperpitch.services.coach.free_board import FreeBoard
from paperpitch.services.coach.puzzles import Puzzles
from paperpitch.services.coach.reviews import Reviews
from paperpitch.services.coach.studies import Studies
from paperpitch.services.coach.uploads import Uploads
from paperpitch.services.core import Core
from paperpitch.services.guards import Guards


class Coach:
    belongings = BELONGINGS

    def __init__(self, core: Core, guards: Guards) -> None:
        backroom = Backroom(core.workers)
        self.board = FreeBoard(core, backroom)
        self.reviews = Reviews(core, backroom)
        self.uploads = Uploads(core, backroom, self.reviews.reviewer)
        self.studies = Studies(core, backroom)
        self.puzzles = Puzzles(core.database, backroom)
