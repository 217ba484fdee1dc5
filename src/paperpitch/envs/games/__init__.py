"""Each game as arrays. The module NAME here offers `ENCODING`, and is compiled on first use."""

from importlib import import_module

from paperpitch.envs.games.contract import Encoding
from paperpitch.rules import new


def encoding(game: str, /, **options: object) -> Encoding:
    """How the environments turn this game's positions and moves into arrays."""
    start = new(game, **options)
    made: Encoding = import_module(f"{__name__}.{game}").ENCODING(start)
    return made
