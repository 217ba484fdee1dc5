"""Record files named on the command line."""

import sys
from collections.abc import Iterator
from pathlib import Path

from paperpitch.records import BadRecord, Record, limits, scan_file
from paperpitch.records.reader import scan_bytes


class Games:
    """The good games of some files. What is wrong with the rest goes to standard error."""

    def __init__(self, files: list[Path]) -> None:
        self._files = files
        self.faults = 0

    def __iter__(self) -> Iterator[tuple[Path, int, Record]]:
        for file in self._files:
            for number, item in enumerate(_scan(file), 1):
                if isinstance(item, Record):
                    yield file, number, item
                else:
                    self.faults += 1
                    print(item, file=sys.stderr)


def _scan(file: Path) -> Iterator[Record | BadRecord | str]:
    try:
        if str(file) == "-":
            yield from scan_bytes(sys.stdin.buffer.read(limits.FILE_SIZE + 1))
        else:
            yield from scan_file(file)
    except OSError as error:
        yield f"{file}: {error.strerror}"
