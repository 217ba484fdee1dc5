"""What runs in worker processes. Every worker imports this, so it imports little."""

import random

from paperpitch import registry
from paperpitch.bots import bot
from paperpitch.bots.contract import Level
from paperpitch.bots.people import people_of
from paperpitch.rules.contract import Move, State, View


def import_bots(game: str) -> None:
    """Importing Numba takes seconds, which can pass while another process compiles the rules."""
    registry.bots(game)


def warm_up(game: str) -> None:
    registry.bots(game).warm_up()


def warm_up_people(game: str) -> None:
    if people := people_of(game):
        people.warm_up()


def warm_up_rules(game: str) -> None:
    state, rng = registry.rules(game).new({}), random.Random(0)
    while state.to_move and not state.turns:
        seat = state.to_move[0]
        state, _ = play(state, seat, state.random_move(rng, seat))


def play(state: State, seat: int, move: str) -> tuple[State, View | None]:
    after = state.play(move, seat)
    return after, None if after.sealed else state.animation(Move(seat, move, after.stored_result))


def animation(state: State, move: Move) -> View | None:
    return state.animation(move)


def choose(state: State, seat: int, level: Level, seed: int, seconds: float | None = None) -> str:
    return bot(state.game, level, seconds=seconds, seed=seed).choose(state, seat)
