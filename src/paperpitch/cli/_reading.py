"""Record files named on the command line."""

import sys
from collections.abc import Iterator
from pathlib import Path

from paperpitch.records import BadRecord, Record, limits, scan_file
from paperpitch.records.reader import scan_bytes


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
        piped = str(file) == "-"
        items = (
            scan_bytes(sys.stdin.buffer.read(limits.FILE_SIZE + 1)) if piped else scan_file(file)
        )
        item = None
        for number, item in enumerate(items, 1):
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
