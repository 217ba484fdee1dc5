"""What runs in worker processes. Every worker imports this, so it imports little."""

import contextlib
import os
import signal
import sys
import threading
from multiprocessing.connection import Connection

from paperpitch import registry
from paperpitch.bots import bot
from paperpitch.bots.contract import Level
from paperpitch.rules.contract import Move, State, View


def serve_until_cut(lifeline: Connection, yielding: bool) -> None:
    """Ties this worker to its server, whose end of `lifeline` closes however the server ends."""

    def exit_when_cut() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    if yielding and sys.platform != "win32":
        os.nice(10)
    # Ctrl-C reaches every process of the terminal, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_cut, daemon=True).start()


def warm_up(game: str) -> None:
    registry.bots(game).warm_up()


def play(state: State, seat: int, move: str) -> tuple[State, View | None]:
    after = state.play(move, seat)
    return after, None if after.sealed else state.animation(Move(seat, move, after.stored_result))


def animation(state: State, move: Move) -> View | None:
    return state.animation(move)


def choose(state: State, seat: int, level: Level, seed: int) -> str:
    return bot(state.game, level, seed=seed).choose(state, seat)
