"""The football games of the school desk, to play, study and program."""

from paperpitch import records
from paperpitch.bots import bot
from paperpitch.bots.contract import Bot
from paperpitch.bots.evaluation import Evaluation, Line, evaluate
from paperpitch.game.bounce.rules.turns import turn_ends, whole_turns
from paperpitch.game.paperball.rules.flight import Flight, simulate
from paperpitch.records import BadRecord, Record
from paperpitch.rules import games, new
from paperpitch.rules.contract import Move, Outcome, State
from paperpitch.rules.errors import IllegalMove, InvalidOptions

__version__ = "0.1.0"

__all__ = [
    "BadRecord",
    "Bot",
    "Evaluation",
    "Flight",
    "IllegalMove",
    "InvalidOptions",
    "Line",
    "Move",
    "Outcome",
    "Record",
    "State",
    "__version__",
    "bot",
    "evaluate",
    "games",
    "new",
    "records",
    "simulate",
    "turn_ends",
    "whole_turns",
]
