"""The JSON-lines protocol for every game, from the host's end and from the bot's.

Each question says everything, so a bot need remember nothing and can take up a game at any point.
"""

import json
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from paperpitch.arena.clock import Clock
from paperpitch.arena.contract import Answer, Fault, Player, Question, step_by_step
from paperpitch.arena.outside import Guest, Program
from paperpitch.bots.contract import Opinion
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.rules import game_named
from paperpitch.rules.contract import Move
from paperpitch.rules.errors import IllegalMove

VERSION = 1
_LARGEST_SCORE = 1e30


@dataclass(frozen=True)
class Command(Program):
    takes_openings = True

    def player(self, game: str, seed: int) -> "_Guest":
        return _Guest(self, seed)


class _Guest(Guest):
    def __init__(self, program: Program, seed: int) -> None:
        super().__init__(program)
        self._seed, self._asked_at = seed % 2**31, 0.0

    def answer(self, question: Question) -> Answer:
        self._asked_at = time.perf_counter()
        return step_by_step(question, self._ask)

    def _ask(self, question: Question) -> Answer:
        state, seat, clock = question.state, question.seat, question.clock
        seconds, if_silent = self._limit(question)
        if clock:
            seconds = max(seconds - (time.perf_counter() - self._asked_at), 0.001)
        listed = game_named(state.game).discrete or state.secret
        message = _message("turn", question) | {
            "legal": state.legal_moves(seat) if listed else None,
            "seconds": seconds,
            "clock": clock and clock._asdict(),
            "seed": self._seed,
        }
        return _answer_in(self._reply_to(json.dumps(message) + "\n", seconds, if_silent))

    def finish(self, record: Record, seat: int) -> None:
        if record.outcome:
            ending = _message("end", Question(record.final, seat, record.moves, record.position))
            self._tell(json.dumps(ending | {"outcome": record.outcome._asdict()}) + "\n")


def _answer_in(line: str) -> Answer:
    """A score or a comment of the wrong kind is dropped, and costs the bot nothing."""
    try:
        said = json.loads(line)
        move = said["move"]
    except (ValueError, TypeError, KeyError, RecursionError):
        move = None
    if not isinstance(move, str):
        raise Fault("illegal", f'it answered {quoted(line)}, not {{"move": "..."}}')
    score, comment = said.get("score"), said.get("comment")
    is_number = type(score) in (int, float) and abs(score) < _LARGEST_SCORE
    return Answer(
        move, Opinion(score if is_number else None, comment if type(comment) is str else "")
    )


def _message(kind: str, question: Question) -> dict[str, Any]:
    state, seat, moves, position, _ = question
    return {
        "type": kind,
        "protocol": VERSION,
        "game": state.game,
        "options": dict(state.options),
        "seat": seat,
        "position": position,
        "moves": [move._asdict() for move in moves],
        "view": state.view(seat),
    }


def answers(player: Player, lines: Iterable[str]) -> Iterator[str]:
    """Our bot's line for each question in a host's lines."""
    for number, line in enumerate(lines, 1):
        if line.strip() and (question := _question_in(line, number)):
            move, (score, _, _) = player.answer(question)
            yield json.dumps({"move": move} | ({} if score is None else {"score": round(score, 3)}))


def _question_in(line: str, number: int) -> Question | None:
    try:
        message = json.loads(line)
        if message["type"] != "turn":
            return None
        moves = [Move(move["seat"], move["text"], move.get("result")) for move in message["moves"]]
        position, clock = message.get("position"), message.get("clock")
        if clock:
            first, second = (max(float(left), 0.001) for left in clock["left"])
            clock = Clock((first, second), max(float(clock["increment"]), 0))
        record = Record(message["game"], message.get("options"), moves, position=position)
        return Question(record.final, record.final.mover(message["seat"]), moves, position, clock)
    except KeyError as error:
        cause = f"{error} is missing"
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        cause = str(error)
    raise IllegalMove(Message("line {line} is not a turn: {cause}", line=number, cause=cause))
