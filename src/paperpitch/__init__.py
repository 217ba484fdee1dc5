"""The football games of the school desk, to play, study and program."""

from paperpitch import collection, records
from paperpitch.bots import bot
from paperpitch.bots.contract import Bot
from paperpitch.bots.evaluation import Evaluation, Line, evaluate
from paperpitch.game.bounce.rules.turns import turn_ends, whole_turns
from paperpitch.game.paperball.rules.flight import Flight, simulate
from paperpitch.records import BadRecord, Record
from paperpitch.rules import from_text, games, new
from paperpitch.rules.contract import Move, Outcome, State
from paperpitch.rules.errors import BadPosition, IllegalMove, InvalidOptions

__version__ = "0.2.0"

__all__ = [
    "BadPosition",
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
    "collection",
    "evaluate",
    "from_text",
    "games",
    "new",
    "records",
    "simulate",
    "turn_ends",
    "whole_turns",
]
