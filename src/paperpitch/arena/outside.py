"""What the protocols for outside bots have in common."""

import shlex
import shutil
import sys
from contextlib import closing
from dataclasses import dataclass
from os.path import isfile

from paperpitch.arena.contract import Cause, Fault, Question, Transcript
from paperpitch.arena.process import Process
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import InvalidOptions

_TRIAL_SECONDS = 1.0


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
        if isfile(program):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
            raise InvalidOptions(
                Message(
                    "{name} cannot be run like that; put python, or whatever runs it, before it,"
                    " or ./ if it is executable",
                    name=repr(program),
                )
            )
        raise InvalidOptions(Message("there is no program {name} to run", name=repr(program)))
    return command if windows else tuple(words)


@dataclass(frozen=True)
class Limits:
    patience: float = 10.0
    """Seconds without an answer after which a bot is taken to hang."""
    strict: bool = False
    """CodinGame's own limits apply instead, to a bot that speaks its protocol."""


@dataclass(frozen=True)
class Program:
    name: str
    arguments: tuple[str, ...] | str
    limits: Limits
    searches = False

    def try_starting(self) -> None:
        """Raises a `Fault` if it fails at once, as an interpreter does with no script."""
        with closing(Process(self.arguments)) as process:
            process.check_running(_TRIAL_SECONDS)


class Guest:
    """A program in one game."""

    nodes = None

    def __init__(self, program: Program) -> None:
        self._program = program
        self._process: Process | None = None
        self._input: list[str] = []

    def _limit(self, question: Question) -> tuple[float, Cause]:
        """The seconds that it has for an answer, and its fault if it takes longer."""
        if question.clock:
            return question.clock.left[question.seat], "late"
        return self._program.limits.patience, "hang"

    def _tell(self, news: str) -> None:
        if self._process:
            self._input.append(news)
            self._process.tell(news)

    def _reply_to(self, question: str, seconds: float, if_silent: Cause) -> str:
        self._input.append(question)
        hint = "" if self._process else "; does it flush its output?"
        # Started on its own turn, it cannot take the processor from a thinking opponent.
        self._process = self._process or Process(self._program.arguments)
        line = self._process.ask(question, seconds)
        if line is None:
            raise Fault(if_silent, f"no answer in {seconds:g} s{hint}")
        return line

    def close(self) -> None:
        if self._process:
            self._process.close()

    @property
    def transcript(self) -> Transcript:
        words = self._program.arguments
        command = words if isinstance(words, str) else shlex.join(words)
        errors = bytes(self._process.log) if self._process else b""
        return Transcript(command, "".join(self._input).encode(), errors)
