"""The football games of the school desk, to play, study and program."""

from paperpitch import records
from paperpitch.bots import bot
from paperpitch.bots.contract import Bot
from paperpitch.bots.evaluation import Evaluation, Line, evaluate
from paperpitch.records import BadRecord, Record
from paperpitch.rules import games, new
from paperpitch.rules.bounce.turns import turn_ends, whole_turns
from paperpitch.rules.contract import Move, Outcome, State
from paperpitch.rules.errors import IllegalMove, InvalidOptions
from paperpitch.rules.paperball.flight import Flight, simulate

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
    "bot",
    "evaluate",
    "games",
    "new",
    "records",
    "simulate",
    "turn_ends",
    "whole_turns",
]
