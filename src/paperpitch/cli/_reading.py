"""Record files, and positions, that are named on the command line."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from paperpitch import registry
from paperpitch.collection import facts_of
from paperpitch.records import BadRecord, Record, limits
from paperpitch.records.reader import Skipped, entries_at, entries_in
from paperpitch.rules import position_text
from paperpitch.rules.contract import View


def _scanned(file: Path) -> Iterator[Record | BadRecord]:
    if str(file) == "-":
        entries = entries_in(sys.stdin.buffer.read(limits.FILE_SIZE + 1))
    elif position_text.looks_like_one(str(file)) and _names_a_game(file):
        entries = entries_in(str(file).encode())
    else:
        entries = entries_at(file)
    for entry in entries:
        if isinstance(entry, Skipped):
            print(entry.message, file=sys.stderr)
        else:
            yield entry


def _names_a_game(argument: Path) -> bool:
    """A file of that name, such as `cards.2026.01.pgn`, comes first."""
    return registry.exists(str(argument).partition(".")[0]) and not os.path.exists(argument)  # noqa: PTH110 (Path.exists raises for a long name)


def about(file: Path, number: int, record: Record) -> View:
    """What every command's JSON says of a game."""
    facts, (winner, reason) = facts_of(record), record.outcome or (None, None)
    return {
        "file": str(file),
        "number": number,
        "game": record.game,
        "names": facts.names,
        "ratings": facts.ratings,
        "date": facts.date and facts.date.isoformat(),
        "position": record.position,
        "turns": record.turns,
        "winner": winner,
        "reason": reason,
    }


class Games:
    """The good games of some files. What is wrong with the rest goes to standard error."""

    def __init__(self, files: list[Path], only: int | None = None) -> None:
        self._files = files
        self._only = only
        self.faults = 0

    def __iter__(self) -> Iterator[tuple[Path, int, Record]]:
        for file in self._files:
            try:
                yield from self._games_of(file)
            except OSError as error:
                self.report(f"{file}: {error.strerror}")

    def _games_of(self, file: Path) -> Iterator[tuple[Path, int, Record]]:
        item = None
        for number, item in enumerate(_scanned(file), 1):
            if self._only in (None, number):
                if isinstance(item, BadRecord):
                    self.report(item)
                else:
                    yield file, number, item
                if self._only:
                    return
        if self._only:
            if isinstance(item, BadRecord):  # It may be the whole file's fault, and so the reason.
                self.report(item)
            self.report(f"{file} has no game {self._only}")

    def report(self, fault: object) -> None:
        self.faults += 1
        print(fault, file=sys.stderr)
