"""The JSON-lines protocol for every game, from the host's end and from the bot's.

Each question says everything, so a bot need remember nothing and can take up a game at any point.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from paperpitch.arena.contract import Fault
from paperpitch.arena.outside import Guest, Program
from paperpitch.bots.contract import Bot
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.rules import game_named
from paperpitch.rules.contract import Move, State
from paperpitch.rules.errors import IllegalMove

VERSION = 1


@dataclass(frozen=True)
class Command(Program):
    takes_openings = True

    def player(self, game: str, seed: int) -> "_Guest":
        return _Guest(self, seed)


class _Guest(Guest):
    def __init__(self, program: Program, seed: int) -> None:
        super().__init__(program)
        self._seed = seed % 2**31

    def answer(self, state: State, seat: int, moves: Sequence[Move]) -> str:
        """A bot that stops in mid-turn is asked again, so it can go step by step."""
        turn = ""
        while not turn or state.mid_turn:
            move = self._ask(state, seat, [*moves, Move(seat, turn)] if turn else moves)
            try:
                state = state.play(move, seat)
            except IllegalMove as error:
                raise Fault("illegal", f"it answered {quoted(move)}: {error}") from None
            turn += move
        return turn

    def _ask(self, state: State, seat: int, moves: Sequence[Move]) -> str:
        seconds = self._program.clock.patience
        listed = game_named(state.game).discrete or state.secret
        question = _message("turn", state, seat, moves) | {
            "legal": state.legal_moves(seat) if listed else None,
            "seconds": seconds,
            "seed": self._seed,
        }
        line = self._reply_to(json.dumps(question) + "\n", seconds, "hang")
        try:
            move = json.loads(line)["move"]
        except (ValueError, TypeError, KeyError, RecursionError):
            move = None
        if not isinstance(move, str):
            raise Fault("illegal", f'it answered {quoted(line)}, not {{"move": "..."}}')
        return move

    def finish(self, record: Record, seat: int) -> None:
        if self._process and record.outcome:
            ending = _message("end", record.final, seat, record.moves)
            self._process.tell(json.dumps(ending | {"outcome": record.outcome._asdict()}) + "\n")


def _message(kind: str, state: State, seat: int, moves: Sequence[Move]) -> dict[str, Any]:
    return {
        "type": kind,
        "protocol": VERSION,
        "game": state.game,
        "options": dict(state.options),
        "seat": seat,
        "moves": [move._asdict() for move in moves],
        "view": state.view(seat),
    }


def answers(player: Bot[State], lines: Iterable[str]) -> Iterator[str]:
    """Our bot's line for each question in a host's lines."""
    for number, line in enumerate(lines, 1):
        if line.strip() and (turn := _turn_in(line, number)):
            yield json.dumps({"move": player.choose(*turn)})


def _turn_in(line: str, number: int) -> tuple[State, int] | None:
    try:
        message = json.loads(line)
        if message["type"] != "turn":
            return None
        moves = [Move(move["seat"], move["text"], move.get("result")) for move in message["moves"]]
        return Record(message["game"], message.get("options"), moves).final, message["seat"]
    except KeyError as error:
        cause = f"{error} is missing"
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        cause = str(error)
    raise IllegalMove(Message("line {line} is not a turn: {cause}", line=number, cause=cause))
