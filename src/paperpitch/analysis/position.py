"""A position as the moves that lead to it, and what a board needs to show one."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from paperpitch.bots import bot
from paperpitch.bots.contract import Level
from paperpitch.drawing.plain_board import board_view
from paperpitch.records import Record
from paperpitch.rules import game_named, starting_at
from paperpitch.rules.contract import SEATS, Move, State, View


class Position(NamedTuple):
    game: str
    options: Mapping[str, object]
    moves: tuple[Move, ...] = ()
    start: str | None = None
    """The text of the position that the moves start from, unless that is the usual one."""

    def state(self) -> State:
        """A flick that has no stored result is simulated."""
        state = starting_at(self.game, self.options, self.start)
        for move in self.moves:
            state = state.restore(move)
        return state

    def record(self) -> Record:
        return Record(self.game, self.options, self.moves, position=self.start)

    def text(self) -> str | None:
        """None in a game that has no text for its positions."""
        return self.state().to_text() if game_named(self.game).from_fields else None

    def without_moves(self) -> Self:
        return self._replace(moves=(), start=self.text())

    @classmethod
    def in_record(cls, record: Record, moves: int) -> Self:
        """After so many of its moves."""
        return cls(record.game, dict(record.options), record.moves[:moves], record.position)


def reply(position: Position, seat: int, level: Level, seed: int) -> str:
    return bot(position.game, level, seed=seed).choose(position.state(), seat)


def frame(position: Position) -> View:
    """Both seats' views, since one person makes every move of such a board, or sees it made."""
    state = before = position._replace(moves=position.moves[:-1]).state()
    last = animation = None
    for move in position.moves[-1:]:
        state = before.restore(move)
        last = move._replace(result=state.stored_result)
        animation = None if state.sealed else before.animation(last)
    return {
        "views": [board_view(state, seat) for seat in SEATS],
        "text": state.to_text() if game_named(state.game).from_fields else None,
        "to_move": state.to_move,
        "turns": state.turns,
        "mid_turn": state.mid_turn,
        "secret": state.secret,
        "sealed": bool(state.sealed),
        "outcome": state.outcome and state.outcome._asdict(),
        "last": last and last._asdict(),
        "animation": animation,
    }
