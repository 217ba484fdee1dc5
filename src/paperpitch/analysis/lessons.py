"""A few guided positions for each game: the `LESSON` of its `lesson` module."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from paperpitch import registry
from paperpitch.i18n.message import Message
from paperpitch.records import Record
from paperpitch.rules.contract import Move, View

LEARNER = 0


class Attempt(NamedTuple):
    move: str
    before: View
    after: View


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """One turn to make. Any turn that does the task is accepted."""

    title: Message
    task: Message
    setup: str
    """The moves so far, as a record spells them."""
    answer: str
    """One way to do it, which is drawn as the hint."""
    does_it: Callable[[Attempt], bool]
    praise: Message
    advice: Message
    """Said after a miss, and with the hint."""
    reply: str | None = None
    """The other side's choice, where both choose at once."""
    rings: Sequence[tuple[int, int]] = ()
    """The places that the task speaks of."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    game: str
    options: Mapping[str, object]
    exercises: Sequence[Exercise]
    keys: Message
    """How to move with a keyboard."""

    def setup(self, exercise: Exercise) -> Record:
        return Record(self.game, self.options, exercise.setup.split())


@cache
def lessons() -> dict[str, Lesson]:
    modules = {game: registry.module(game, "lesson") for game in registry.names()}
    return {game: module.LESSON for game, module in modules.items() if module}


def passes(game: str, number: int, move: Move) -> bool:
    """A flick that has no stored result is simulated."""
    lesson = lessons()[game]
    exercise = lesson.exercises[number]
    before = lesson.setup(exercise).final
    after = before.restore(move._replace(seat=LEARNER))
    if exercise.reply:
        after = after.play(exercise.reply)
    return not after.mid_turn and exercise.does_it(Attempt(move.text, before.view(), after.view()))


def scores(attempt: Attempt) -> bool:
    return bool(attempt.after["score"][LEARNER] > attempt.before["score"][LEARNER])


def advances(attempt: Attempt) -> bool:
    return bool(attempt.after["ball"][1] > attempt.before["ball"][1])
