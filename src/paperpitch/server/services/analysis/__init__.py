"""Reviews, analysis, openings, insights and puzzles."""

from paperpitch.server.services.analysis.free_board import FreeBoard
from paperpitch.server.services.analysis.insights import Insights
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.services.analysis.openings import Openings
from paperpitch.server.services.analysis.puzzles import Puzzles
from paperpitch.server.services.analysis.reviews import Reviews
from paperpitch.server.services.analysis.saved import SavedAnalyses
from paperpitch.server.services.analysis.uploads import Uploads
from paperpitch.server.services.core import Core


class Analysis:
    def __init__(self, core: Core) -> None:
        jobs = AnalysisJobs(core.workers)
        self.board = FreeBoard(core, jobs)
        self.reviews = Reviews(core, jobs)
        self.uploads = Uploads(core, jobs, self.reviews.reviewer)
        self.saved = SavedAnalyses(core, jobs)
        self.puzzles = Puzzles(core, jobs, self.reviews)
        self.openings = Openings(core, jobs)
        self.insights = Insights(core, jobs, self.openings)
