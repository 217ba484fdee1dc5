"""The football games of the school desk, to play, study and program."""

from paperpitch import collection, records
from paperpitch.arena.result import MatchResult, match
from paperpitch.bots import bot
from paperpitch.bots.contract import Bot, Opinion
from paperpitch.bots.evaluation import Evaluation, Line, evaluate
from paperpitch.bots.people import predict
from paperpitch.game.bounce.rules.turns import turn_ends, whole_turns
from paperpitch.game.cards.bots.equilibrium import Equilibrium, equilibrium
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
    "Equilibrium",
    "Evaluation",
    "Flight",
    "IllegalMove",
    "InvalidOptions",
    "Line",
    "MatchResult",
    "Move",
    "Opinion",
    "Outcome",
    "Record",
    "State",
    "__version__",
    "bot",
    "collection",
    "equilibrium",
    "evaluate",
    "from_text",
    "games",
    "match",
    "new",
    "predict",
    "records",
    "simulate",
    "turn_ends",
    "whole_turns",
]
