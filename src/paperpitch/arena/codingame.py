"""CodinGame's protocol for Paper Soccer, from the host's end and from the bot's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from paperpitch.arena.contract import Answer, Fault, Player, Question, after_whole_turn
from paperpitch.arena.outside import Guest, Program
from paperpitch.bots.contract import Opinion
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.rules import from_text, new
from paperpitch.rules.contract import State
from paperpitch.rules.errors import IllegalMove, InvalidOptions

GAME = "bounce"
_NO_TURN = "-"
_FIRST_SECONDS, _LATER_SECONDS = 1.0, 0.2
"""CodinGame's limits for an answer."""
THINKING_SECONDS = 0.15
"""What our own engine takes of those 0.2."""


def check_pitch(start: State) -> None:
    if (start.game, start.options) != (GAME, new(GAME).options):
        raise InvalidOptions(
            Message("the CodinGame protocol is only for Paper Soccer (bounce) on the 8×10 pitch")
        )


@dataclass(frozen=True)
class Command(Program):
    takes_openings: bool = False
    """Its first question may hold several turns: all the steps of the game so far."""

    def player(self, game: str, seed: int) -> "_Guest":
        return _Guest(self)


class _Guest(Guest):
    _program: Command

    def answer(self, question: Question) -> Answer:
        last, first, limit = "".join(move.text for move in question.moves[-1:]), "", _LATER_SECONDS
        if self._process is None:
            if (len(question.moves) > 1 or question.position) and not self._program.takes_openings:
                raise Fault("crash", "a cmd: bot cannot take up a game midway, but a cmd+: bot can")
            last = question.state.view()["path"].replace(" ", "")
            first, limit = f"{question.seat}\n", _FIRST_SECONDS
        seconds, if_silent = self._limit(question)
        if self._program.limits.strict:
            seconds, if_silent = limit, "late"
        last = last or _NO_TURN
        line = self._reply_to(f"{first}{len(last)}\n{last}\n", seconds, if_silent)
        turn, _, comment = line.partition(" ")
        return Answer(turn, Opinion(comment=comment))

    def finish(self, record: Record, seat: int) -> None:
        """The protocol has no word for it."""


def answers(player: Player, lines: Iterable[str]) -> Iterator[str]:
    """Our bot's line for each turn in a host's lines, until they or the game end."""
    words = (word for line in lines for word in line.split())
    seat = next(words, None)
    if seat not in ("0", "1", None):
        raise IllegalMove(Message("the first line is 0 or 1, not {seat}", seat=quoted(seat)))
    state: State | None = None
    for length, turn in zip(words, words, strict=False):
        if length != str(len(turn)):
            raise IllegalMove(
                Message(
                    "{length} is not the length of {turn}", length=quoted(length), turn=quoted(turn)
                )
            )
        if state is None:
            state = _opened("" if turn == _NO_TURN else turn, int(seat == "1"))
        else:
            state = after_whole_turn(state, turn, state.mover())
        if state.outcome:
            return
        answer = player.answer(Question(state, state.mover(), ())).turn
        yield answer
        state = state.play(answer)
        if state.outcome:
            return


def _opened(steps: str, seat: int) -> State:
    """The position after all the steps so far. In one that was set up, either seat may be next."""
    state = new(GAME)
    for digit in steps:
        state = state.play(digit)
    if state.to_move == (1 - seat,):
        lines, dot, _ = state.to_text().rpartition(".")
        return from_text(f"{lines}{dot}{seat}")
    return state
