"""Record files named on the command line."""

import sys
from collections.abc import Iterator
from pathlib import Path

from paperpitch.records import BadRecord, Record, limits
from paperpitch.records.reader import Skipped, entries_at, entries_in


def _scanned(file: Path) -> Iterator[Record | BadRecord]:
    piped = str(file) == "-"
    entries = entries_in(sys.stdin.buffer.read(limits.FILE_SIZE + 1)) if piped else entries_at(file)
    for entry in entries:
        if isinstance(entry, Skipped):
            print(entry.message, file=sys.stderr)
        else:
            yield entry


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
                self._report(f"{file}: {error.strerror}")

    def _games_of(self, file: Path) -> Iterator[tuple[Path, int, Record]]:
        item = None
        for number, item in enumerate(_scanned(file), 1):
            if self._only in (None, number):
                if isinstance(item, BadRecord):
                    self._report(item)
                else:
                    yield file, number, item
                if self._only:
                    return
        if self._only:
            if isinstance(item, BadRecord):  # It may be the whole file's fault, and so the reason.
                self._report(item)
            self._report(f"{file} has no game {self._only}")

    def _report(self, fault: object) -> None:
        self.faults += 1
        print(fault, file=sys.stderr)
