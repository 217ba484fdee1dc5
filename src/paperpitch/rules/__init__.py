"""What every game's rules must offer. Rules read no file, clock or random source."""

from paperpitch import registry
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.contract import Game, State
from paperpitch.rules.errors import InvalidOptions


def games() -> tuple[str, ...]:
    """The names that `new` and `bot` accept."""
    return registry.names()


def game_named(name: str) -> Game:
    if not registry.exists(name):
        raise InvalidOptions(
            Message(
                "there is no game called {name}; the games are {names}",
                name=quoted(name),
                names=", ".join(registry.names()),
            )
        )
    return registry.rules(name)


def new(game: str, /, **options: object) -> State:
    """The starting position of a game. Options that are left out take their defaults."""
    return game_named(game).new(options)
