"""The football games of the school desk, to play, study and program."""

from paperpitch.bots import bot
from paperpitch.bots.contract import Bot
from paperpitch.rules import games, new
from paperpitch.rules.contract import Move, Outcome, State
from paperpitch.rules.errors import IllegalMove, InvalidOptions

__all__ = [
    "Bot",
    "IllegalMove",
    "InvalidOptions",
    "Move",
    "Outcome",
    "State",
    "bot",
    "games",
    "new",
]
