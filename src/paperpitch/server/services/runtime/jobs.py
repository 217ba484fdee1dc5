"""What runs in worker processes. Every worker imports this, so it imports little."""

from paperpitch import registry
from paperpitch.bots import bot
from paperpitch.bots.contract import Level
from paperpitch.rules.contract import Move, State, View


def warm_up(game: str) -> None:
    registry.bots(game).warm_up()


def play(state: State, seat: int, move: str) -> tuple[State, View | None]:
    after = state.play(move, seat)
    return after, None if after.sealed else state.animation(Move(seat, move, after.stored_result))


def animation(state: State, move: Move) -> View | None:
    return state.animation(move)


def choose(state: State, seat: int, level: Level, seed: int, seconds: float | None = None) -> str:
    return bot(state.game, level, seconds=seconds, seed=seed).choose(state, seat)
