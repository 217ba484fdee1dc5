"""Reviews, analysis and puzzles."""

from paperpitch.server.services.analysis.free_board import FreeBoard
from paperpitch.server.services.analysis.jobs import Backroom
from paperpitch.server.services.analysis.personal_data import BELONGINGS
from paperpitch.server.services.analysis.puzzles import Puzzles
from paperpitch.server.services.analysis.reviews import Reviews
from paperpitch.server.services.analysis.saved import Studies
from paperpitch.server.services.analysis.uploads import Uploads
from paperpitch.server.services.core import Core
from paperpitch.server.services.runtime.rate_limiter import Guards


class Coach:
    belongings = BELONGINGS

    def __init__(self, core: Core, guards: Guards) -> None:
        backroom = Backroom(core.workers)
        self.board = FreeBoard(core, backroom)
        self.reviews = Reviews(core, backroom)
        self.uploads = Uploads(core, backroom, self.reviews.reviewer)
        self.studies = Studies(core, backroom)
        self.puzzles = Puzzles(core.database, backroom)
