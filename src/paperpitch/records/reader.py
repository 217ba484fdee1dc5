"""Games out of text and files, whichever format each game is in."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from paperpitch.i18n.message import Message
from paperpitch.records import limits, native, playok
from paperpitch.records.record import BadRecord, Record, check_type
from paperpitch.records.syntax import drafts


def read(text: str) -> list[Record]:
    """Every game in a text. The first bad one raises `BadRecord`."""
    return _all_good(scan(text))


def read_file(path: str | os.PathLike[str]) -> list[Record]:
    """Every game in a UTF-8 file. The first bad one raises `BadRecord`."""
    return _all_good(scan_file(path))


def scan(text: str) -> Iterator[Record | BadRecord]:
    """For each game in a text, its record or what is wrong with it. No text makes it raise."""
    check_type(text, str, "read_file and scan_file take a path; this takes the games as text")
    if len(text) > limits.FILE_SIZE:
        yield BadRecord(_too_large())
        return
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    number, line, counted = 0, 1, 0
    for number, draft in enumerate(drafts(text), 1):
        try:
            yield (native if native.claims(draft) else playok).from_draft(draft)
        except BadRecord as error:
            line, counted = line + text.count("\n", counted, draft.offset), draft.offset
            yield BadRecord(
                Message(
                    "game {number} (line {line}): {cause}",
                    number=number,
                    line=line,
                    cause=error.message,
                )
            )
    if number == 0:
        yield BadRecord(Message("there is no game in it"))


def scan_file(path: str | os.PathLike[str]) -> Iterator[Record | BadRecord]:
    """`scan` for a UTF-8 file, with its name in each error. It may raise `OSError`."""
    with Path(path).open("rb") as file:
        content = file.read(limits.FILE_SIZE + 1)
    for item in scan_bytes(content):
        if isinstance(item, BadRecord):
            item = BadRecord(Message("{file}: {cause}", file=str(path), cause=item.message))
        yield item


def scan_bytes(content: bytes) -> Iterator[Record | BadRecord]:
    if len(content) > limits.FILE_SIZE:
        return iter([BadRecord(_too_large())])
    try:
        return scan(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        cause = Message("line {line} is not UTF-8 text; save the file as UTF-8", line=line)
        return iter([BadRecord(cause)])


def _too_large() -> Message:
    return Message("it is larger than {limit} MiB; split it", limit=limits.FILE_MEBIBYTES)


def _all_good(items: Iterable[Record | BadRecord]) -> list[Record]:
    records = []
    for item in items:
        if isinstance(item, BadRecord):
            raise item
        records.append(item)
    return records
