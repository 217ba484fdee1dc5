"""How people play, in a game that has learned it from their rated games."""

import random
from collections.abc import Mapping
from typing import Protocol, cast

from paperpitch import registry
from paperpitch.bots.contract import Bot
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.contract import State, check_state
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import Options, Value, plain

USUAL_RATING = 1300


class GamePeople(Protocol):
    """What a game's `people` module offers. Importing it must not import Numba."""

    OPTIONS: Mapping[str, Value]
    """Those with which the people played."""
    RATINGS: range
    """All that may be asked for."""
    OPPONENTS: tuple[int, ...]
    """The ratings that the arcade offers."""

    def predict(self, state: State, rating: int) -> list[tuple[str, float]]: ...

    def warm_up(self) -> None:
        """Compile, or load from the cache, all that these run."""

    def make_bot(self, rating: int, rng: random.Random) -> Bot[State]: ...


def people_of(game: str, options: Options | None = None) -> GamePeople | None:
    """None if nothing is known of people in this game, or with these options."""
    people = cast(GamePeople | None, registry.module(game, "people"))
    if people and options and any(options[name] != people.OPTIONS[name] for name in people.OPTIONS):
        return None
    return people


def checked_people(game: str, options: Options | None, rating: object) -> GamePeople:
    people, rating = people_of(game), plain(rating)
    if people is None:
        raise InvalidOptions(Message("nothing is known of how people play {game}", game=game))
    if people_of(game, options) is None:
        wanted = " ".join(f"{name}={value}" for name, value in people.OPTIONS.items())
        raise InvalidOptions(Message("people's play is known only for {options}", options=wanted))
    if type(rating) is not int or rating not in people.RATINGS:
        raise InvalidOptions(
            Message(
                "rating must be a whole number from {low} to {high}, not {value}",
                low=people.RATINGS[0],
                high=people.RATINGS[-1],
                value=quoted(rating),
            )
        )
    return people


def predict(state: State, rating: int = USUAL_RATING) -> list[tuple[str, float]]:
    """The whole turns that a person of this rating is likeliest to play, best first, each with its
    probability. What they fall short of 1 is left to the unlikely ones."""
    check_state(state)
    people = checked_people(state.game, state.options, rating)
    state.mover()
    return people.predict(state, int(rating))
