"""The contract and the games. Nothing here reads a file, a clock or a random source."""

from paperpitch import registry
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.contract import Game, State
from paperpitch.rules.errors import InvalidOptions


def games() -> tuple[str, ...]:
    """The names that `new` and `bot` accept."""
    return registry.NAMES


def game_named(name: str) -> Game:
    if name not in registry.NAMES:
        raise InvalidOptions(
            Message(
                "there is no game called {name}; the games are {names}",
                name=quoted(name),
                names=", ".join(registry.NAMES),
            )
        )
    return registry.rules(name)


def new(game: str, /, **options: object) -> State:
    """The starting position of a game. Options that are left out take their defaults."""
    return game_named(game).new(options)
