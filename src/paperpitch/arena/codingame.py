"""CodinGame's protocol for Paper Soccer, from the host's end and from the bot's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from paperpitch.arena.contract import Fault, after_whole_turn
from paperpitch.arena.outside import Guest, Program
from paperpitch.bots.contract import Bot
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.rules import new
from paperpitch.rules.contract import Move, State
from paperpitch.rules.errors import IllegalMove, InvalidOptions

GAME = "bounce"
_NO_TURN = "-"
_FIRST_SECONDS, _LATER_SECONDS = 1.0, 0.2
"""CodinGame's limits for an answer."""
THINKING_SECONDS = 0.15
"""What our own engine takes of those 0.2."""


def check_pitch(start: State) -> None:
    if start != new(GAME):
        raise InvalidOptions(
            Message("the CodinGame protocol is only for Paper Soccer (bounce) on the 8×10 pitch")
        )


@dataclass(frozen=True)
class Command(Program):
    takes_openings = False

    def player(self, game: str, seed: int) -> "_Guest":
        return _Guest(self)


class _Guest(Guest):
    def answer(self, state: State, seat: int, moves: Sequence[Move]) -> str:
        last = moves[-1].text if moves else _NO_TURN
        question, limit = f"{len(last)}\n{last}\n", _LATER_SECONDS
        if self._process is None:
            if len(moves) > 1:
                raise Fault("crash", "CodinGame's protocol cannot take up a game midway")
            question, limit = f"{seat}\n{question}", _FIRST_SECONDS
        if self._program.clock.strict:
            return self._reply_to(question, limit, "late")
        return self._reply_to(question, self._program.clock.patience, "hang")

    def finish(self, record: Record, seat: int) -> None:
        """The protocol has no word for it."""


def answers(player: Bot[State], lines: Iterable[str]) -> Iterator[str]:
    """Our bot's line for each turn in a host's lines, until they or the game end."""
    words = (word for line in lines for word in line.split())
    seat = next(words, None)
    if seat not in ("0", "1", None):
        raise IllegalMove(Message("the first line is 0 or 1, not {seat}", seat=quoted(seat)))
    state = new(GAME)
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
