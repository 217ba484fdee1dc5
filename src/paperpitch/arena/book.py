"""Openings from records and positions, each to be played from both sides."""

import random
from collections.abc import Hashable, Iterable, Mapping
from os import PathLike
from typing import NamedTuple

from paperpitch.i18n.message import Message
from paperpitch.records import Record, read_file
from paperpitch.records.record import from_state
from paperpitch.rules import starting_at
from paperpitch.rules.contract import Move, State, check_state
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import Options, Value

Source = str | PathLike[str] | Iterable[Record | State]


class Line(NamedTuple):
    options: Options
    position: str | None
    moves: tuple[Move, ...]

    def start(self, game: str) -> State:
        return starting_at(game, self.options, self.position)


def read_book(
    source: Source, game: str, options: Mapping[str, Value], turns: int | None, seed: int
) -> tuple[Line, ...]:
    """The distinct openings, in an order that the seed sets. Each game is cut after `turns`."""
    try:
        entries = read_file(source) if isinstance(source, str | PathLike) else source
    except OSError as error:
        cause = Message("cannot read {file}: {cause}", file=str(source), cause=str(error.strerror))
        raise InvalidOptions(cause) from error
    lines: dict[Hashable, Line] = {}
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, Record):
            check_state(entry)
        record = entry if isinstance(entry, Record) else from_state(entry)
        _check(number, record, game, options, turns)
        states = list(record.positions())
        end = max(
            index
            for index, state in enumerate(states)
            if index == 0 or _can_stop_at(state, record.start, turns)
        )
        if states[end].outcome is None:
            line = Line(record.options, record.position, record.moves[:end])
            lines.setdefault(states[end].key, line)
    if not lines:
        raise InvalidOptions(Message("the book has no opening of a game that is still to be won"))
    return tuple(random.Random(seed).sample(list(lines.values()), len(lines)))


def _can_stop_at(state: State, start: State, turns: int | None) -> bool:
    in_range = turns is None or state.turns - start.turns <= turns
    return in_range and not state.mid_turn and not state.sealed


def _check(
    number: int, record: Record, game: str, options: Mapping[str, Value], turns: int | None
) -> None:
    if record.game != game or any(record.options.get(name) != options[name] for name in options):
        raise InvalidOptions(
            Message("opening {number} is of another game, or has other options", number=number)
        )
    if record.outcome and turns is None:
        raise InvalidOptions(
            Message(
                "opening {number} is a finished game, so say with openings how many turns to take",
                number=number,
            )
        )
