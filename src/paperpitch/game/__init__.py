"""The built-in games, each in a folder of its own, and the names that a new game is written with.

docs/adding-a-game.md walks through one.
"""

from paperpitch.i18n.message import Message
from paperpitch.registry import BrokenGame, Manifest
from paperpitch.rules.contract import Game
from paperpitch.rules.options import Choice, Flag, Number, Options, Preset

__all__ = [
    "BrokenGame",
    "Choice",
    "Flag",
    "Game",
    "Manifest",
    "Message",
    "Number",
    "Options",
    "Preset",
]
