"""Games out of text and files, whichever format each game is in."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, pairwise
from pathlib import Path
from typing import NamedTuple

from paperpitch.i18n.message import Message, quoted
from paperpitch.records import limits, native, playok
from paperpitch.records.files import Source, sources_at, sources_in, too_large, without_markup
from paperpitch.records.record import BadRecord, Record, check_type, from_state
from paperpitch.records.splitting import Aside, split
from paperpitch.records.syntax import Draft
from paperpitch.rules import from_text, position_text
from paperpitch.rules.errors import BadPosition


class Skipped(NamedTuple):
    """A note of something that is plainly no game, and so takes no game's number."""

    message: Message


Entry = Record | BadRecord | Skipped
UNWANTED = Skipped(Message("a game of other players"))
Wanted = Callable[[Iterable[str]], bool]
"""It is given the names that a game's tags have for its players."""
_NAME_TAGS = ("Seat0", "Seat1", "White", "Black")


def read(text: str) -> list[Record]:
    """Every game in a text. The first bad one raises `BadRecord`."""
    return _all_good(scan(text))


def read_file(path: str | os.PathLike[str]) -> list[Record]:
    """Every game in a file, an archive or a folder. The first bad one raises `BadRecord`."""
    return _all_good(scan_file(path))


def scan(text: str) -> Iterator[Record | BadRecord]:
    """For each game in a text, its record or what is wrong with it. No text makes it raise."""
    check_type(text, str, "read_file and scan_file take a path; this takes the games as text")
    fault = too_large(limits.FILE_SIZE) if len(text) > limits.FILE_SIZE else None
    return _games_among(_entries([Source("", text, fault)]))


def scan_file(path: str | os.PathLike[str]) -> Iterator[Record | BadRecord]:
    """`scan` for a file, an archive or a folder, named in each error. It may raise `OSError`."""
    return _games_among(entries_at(path))


def entries_at(path: str | os.PathLike[str]) -> Iterator[Entry]:
    return (_naming(str(path), entry) for entry in _entries(sources_at(Path(path))))


def entries_in(
    content: bytes, most_bytes: int = limits.FILE_SIZE, wanted: Wanted | None = None
) -> Iterator[Entry]:
    """`most_bytes` holds for the content as it is, and once unpacked.

    A game that is not `wanted` comes as `UNWANTED`, and costs little, since it is not played.
    """
    return _entries(sources_in(content, most_bytes), wanted)


def _entries(sources: Iterable[Source], wanted: Wanted | None = None) -> Iterator[Entry]:
    numbers, found = count(1), False
    for name, text, fault in sources:
        if fault:
            next(numbers)
            entries: Iterable[Entry] = [BadRecord(fault)]
        elif text is None:
            cause = Message("it is not text in UTF-8, UTF-16 or Windows-1250")
            entries = [Skipped(cause) if name else BadRecord(cause)]
        else:
            entries = _entries_of(without_markup(text), numbers, wanted)
        for entry in entries:
            found |= entry is UNWANTED or not isinstance(entry, Skipped)
            yield _naming(name, entry)
    if not found:
        yield BadRecord(Message("there is no game in it"))


def _entries_of(text: str, numbers: Iterator[int], wanted: Wanted | None) -> Iterator[Entry]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if position_text.looks_like_one(text.lstrip().partition("\n")[0]):
        yield from _positions_in(text, numbers)
        return
    line_of = _line_counter(text)
    for piece, following in pairwise(chain(split(text), [None])):
        if isinstance(piece, Aside):
            words = quoted(text[piece.start : min(piece.end, piece.start + 50)])
            cause = Message(
                "line {line}: skipped {text}, which is no game",
                line=line_of(piece.start),
                text=words,
            )
            yield Skipped(cause)
        elif piece and following and piece.is_only_tags:
            line = line_of(piece.offset)
            yield Skipped(Message("line {line}: skipped tags that have no moves", line=line))
        elif piece and wanted and not wanted(filter(None, map(piece.tag, _NAME_TAGS))):
            next(numbers)
            yield UNWANTED
        elif piece:
            yield _game_of(piece, next(numbers), line_of)


def _positions_in(text: str, numbers: Iterator[int]) -> Iterator[Entry]:
    """Each line is the text of a position, and is read as a game that has no moves yet."""
    for line, words in enumerate(text.split("\n"), 1):
        if words.strip():
            number = next(numbers)
            try:
                yield from_state(from_text(words))
            except BadPosition as error:
                yield _in_game(number, line, error.message)


def _in_game(number: int, line: int, cause: Message) -> BadRecord:
    return BadRecord(
        Message("game {number} (line {line}): {cause}", number=number, line=line, cause=cause)
    )


def _game_of(draft: Draft, number: int, line_of: Callable[[int], int]) -> Record | BadRecord:
    try:
        return native.from_draft(draft) if native.claims(draft) else playok.from_draft(draft)
    except BadRecord as error:
        return _in_game(number, line_of(draft.offset), error.message)


def _line_counter(text: str) -> Callable[[int], int]:
    """Counts on from the last offset that was asked for, so that reading stays linear."""
    line, counted = 1, 0

    def line_of(offset: int) -> int:
        nonlocal line, counted
        line += text.count("\n", counted, offset) - text.count("\n", offset, counted)
        counted = offset
        return line

    return line_of


def _naming(file: str, entry: Entry) -> Entry:
    if isinstance(entry, Record) or entry is UNWANTED or not file:
        return entry
    return type(entry)(Message("{file}: {cause}", file=file, cause=entry.message))


def _games_among(entries: Iterable[Entry]) -> Iterator[Record | BadRecord]:
    return (entry for entry in entries if not isinstance(entry, Skipped))


def _all_good(items: Iterable[Record | BadRecord]) -> list[Record]:
    records = []
    for item in items:
        if isinstance(item, BadRecord):
            raise item
        records.append(item)
    return records
