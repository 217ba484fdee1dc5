"""A user's own player: any `Bot`, or a function of the state and the seat."""

from collections.abc import Callable

from paperpitch.bots.contract import Bot
from paperpitch.rules.contract import State

OwnPlayer = Bot[State] | Callable[[State, int], str]


def is_own(given: object) -> bool:
    if isinstance(given, type):
        raise TypeError(f"give a bot that has been made, as in {given.__name__}(), not its class")
    return isinstance(given, Bot) or callable(given)


def name_of_own(player: OwnPlayer) -> str:
    return str(getattr(player, "__name__", type(player).__name__)).strip("<>")


def move_of(player: OwnPlayer, state: State, seat: int) -> str:
    """It is never shown the other seat's secret. It may give only some steps of a turn."""
    choose = player.choose if isinstance(player, Bot) else player
    return choose(state.seen_by(seat), seat)
