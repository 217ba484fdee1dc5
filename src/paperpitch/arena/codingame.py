"""CodinGame's protocol for Paper Soccer, from the host's end and from the bot's."""

import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from paperpitch.arena.contract import Fault, after_whole_turn
from paperpitch.arena.process import Process
from paperpitch.bots.contract import Bot
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import new
from paperpitch.rules.contract import Move, State
from paperpitch.rules.errors import IllegalMove, InvalidOptions

_NO_TURN = "-"
_FIRST_SECONDS, _LATER_SECONDS = 1.0, 0.2
"""CodinGame's limits for an answer."""
THINKING_SECONDS = 0.15
"""What our own engine takes of those 0.2."""


def check_pitch(start: State) -> None:
    if start != new("bounce"):
        raise InvalidOptions(
            Message("the CodinGame protocol is only for Paper Soccer (bounce) on the 8×10 pitch")
        )


def arguments(command: str) -> tuple[str, ...] | str:
    """A command as `Popen` wants it. Windows programs split their command lines themselves."""
    windows = sys.platform == "win32"
    try:
        words = shlex.split(command, posix=not windows)
    except ValueError as error:
        raise InvalidOptions(
            Message("{command}: {cause}", command=quoted(command), cause=str(error).lower())
        ) from None
    program = words[0].strip('"') if words else ""
    if shutil.which(program) is None:
        raise InvalidOptions(Message("there is no program {name} to run", name=repr(program)))
    return command if windows else tuple(words)


@dataclass(frozen=True)
class Clock:
    patience: float = 10.0
    """Seconds without an answer after which a bot is taken to hang."""
    strict: bool = False
    """CodinGame's own limits apply instead."""


@dataclass(frozen=True)
class Command:
    name: str
    arguments: tuple[str, ...] | str
    clock: Clock
    takes_openings = False

    def player(self, game: str, seed: int) -> "_Guest":
        return _Guest(self)


class _Guest:
    nodes = None

    def __init__(self, command: Command) -> None:
        self._command = command
        self._process: Process | None = None

    def answer(self, state: State, seat: int, moves: Sequence[Move]) -> str:
        last = moves[-1].text if moves else _NO_TURN
        question, limit = f"{len(last)}\n{last}\n", _LATER_SECONDS
        if self._process is None:
            # Started on its own turn, it cannot take the processor from a thinking opponent.
            self._process = Process(self._command.arguments)
            question, limit = f"{seat}\n{question}", _FIRST_SECONDS
        clock = self._command.clock
        seconds = limit if clock.strict else clock.patience
        line = self._process.ask(question, seconds)
        if line is None:
            raise Fault("late" if clock.strict else "hang", f"no answer in {seconds:g} s")
        return line

    def close(self) -> None:
        if self._process:
            self._process.close()

    @property
    def log(self) -> bytes:
        return bytes(self._process.log) if self._process else b""


def answers(player: Bot[State], lines: Iterable[str]) -> Iterator[str]:
    """Our bot's line for each turn in a host's lines, until they or the game end."""
    words = (word for line in lines for word in line.split())
    seat = next(words, None)
    if seat not in ("0", "1", None):
        raise IllegalMove(Message("the first line is 0 or 1, not {seat}", seat=quoted(seat)))
    state = new("bounce")
    for length, turn in zip(words, words, strict=False):
        if length != str(len(turn)):
            raise IllegalMove(
                Message(
                    "{length} is not the length of {turn}", length=quoted(length), turn=quoted(turn)
                )
            )
        opens = seat == "0" and state.turns == 0
        if opens and turn != _NO_TURN:
            raise IllegalMove(Message("player 0 moves first, so its first input is 1 and -"))
        if not opens:
            state = after_whole_turn(state, turn, state.mover())
        if state.outcome:
            return
        answer = player.choose(state)
        yield answer
        state = state.play(answer)
        if state.outcome:
            return
