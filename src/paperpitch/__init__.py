"""The football games of the school desk, to play, study and program."""

from paperpitch import records
from paperpitch.bots import bot
from paperpitch.bots.contract import Bot
from paperpitch.records import BadRecord, Record
from paperpitch.rules import games, new
from paperpitch.rules.contract import Move, Outcome, State
from paperpitch.rules.errors import IllegalMove, InvalidOptions

__all__ = [
    "BadRecord",
    "Bot",
    "IllegalMove",
    "InvalidOptions",
    "Move",
    "Outcome",
    "Record",
    "State",
    "bot",
    "games",
    "new",
    "records",
]
