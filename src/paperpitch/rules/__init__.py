"""What every game's rules must offer. Rules read no file, clock or random source."""

from collections.abc import Mapping

from paperpitch import registry
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import position_text
from paperpitch.rules.contract import Game, State, has_no_text
from paperpitch.rules.errors import BadPosition, InvalidOptions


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


def from_text(text: str) -> State:
    """The position that `State.to_text` wrote. Raises `BadPosition` with the cause."""
    if not isinstance(text, str):
        raise TypeError(f"a position's text is a string, not {type(text).__name__}")
    name, options, fields = position_text.parts_of(text)
    try:
        game = game_named(name)
        if game.from_fields is None:
            raise has_no_text(name)
        return game.from_fields(position_text.options_of(game.options, options), fields)
    except InvalidOptions as error:
        raise BadPosition(error.message) from None


def starting_at(game: str, options: Mapping[str, object], position: str | None) -> State:
    """The position if there is one, or else the usual start.

    A position states its own game and options, and any that are given beside it must agree.
    """
    if position is None:
        return game_named(game).new(options)
    state = from_text(position)
    if state.game != game or any(state.options.get(n) != value for n, value in options.items()):
        raise BadPosition(Message("the position is of another game, or has other options"))
    return state


def text_unless_usual(start: State) -> str | None:
    """None for the game's usual start, which records and tables do not spell out."""
    return None if start.key == new(start.game, **start.options).key else start.to_text()
