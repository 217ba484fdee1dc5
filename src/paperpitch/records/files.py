"""The texts in a file, an archive or a folder. Nothing is ever unpacked onto the disk."""

import bz2
import copy
import gzip
import html
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from paperpitch.i18n.message import Message
from paperpitch.records import limits

_ENCODINGS = ["utf-8", "cp1250"]
"""Tried in this order, after a byte-order mark. A record has too few letters to tell code pages
apart, so only Poland's is tried; and a guess by statistics takes some good UTF-8 for it."""
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_ARCHIVES = {b"Rar!\x1a": "RAR", b"7z\xbc\xaf": "7z", b"\x28\xb5\x2f\xfd": "Zstandard"}
_OTHER_DOCUMENTS = {b"%PDF-": "PDF", b"{\\rtf": "RTF", b"\xd0\xcf\x11\xe0": "Office"}
_DOCUMENT_BODIES = {"[Content_Types].xml": "word/document.xml", "mimetype": "content.xml"}
"""A word processor's file is a zip: a member that gives it away, and the one with its text."""
_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")
_DAMAGE = (
    *(OSError, EOFError, ValueError, NotImplementedError, OverflowError, RecursionError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
)
_TAR_FRAME = 4 * tarfile.BLOCKSIZE
"""Bytes of headers and padding around one member."""
_CHUNK = 4096
"""zipfile inflates each read of LZMA whole, so the reads must be small."""

_MARKUP = re.compile(r"\s*<(?:!doctype\s+html|html|\?xml|pre|meta)\b", re.IGNORECASE)
_HIDDEN = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)", re.IGNORECASE | re.DOTALL)
_LINE_BREAK = r"</?(?:\w+:)?(?:p|br|div|pre|li|tr|h[1-6]?|title|line-break)\b[^<>]*+>"
_SPACING = r"</?(?:td|w:tab|text:s|text:tab)\b[^<>]*+>"


class Source(NamedTuple):
    name: str
    """Its path within the archive or folder. It is empty for a file that stands alone."""
    text: str | None
    """None if it is no text, as a picture is not."""
    fault: Message | None = None


class _TooLarge(Exception):
    """Refuses a whole archive, so it must not be taken for damage to one member."""

    def __init__(self, message: Message) -> None:
        self.message = message


def sources_at(path: Path) -> Iterator[Source]:
    """Each file of a folder has the whole limit to itself."""
    if not path.is_dir():
        yield from sources_in(_content_of(path))
        return
    unread: list[OSError] = []
    names = []
    for folder, folders, files in os.walk(path, onerror=unread.append):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        names += [Path(folder, name).relative_to(path).as_posix() for name in files]
    for error in unread:
        yield Source(os.path.relpath(error.filename, path), None, _unreadable(error))
    for name in sorted(names, key=_in_counting_order):
        if _is_clutter(name) or (path / name).is_fifo():
            continue
        try:
            yield from sources_in(_content_of(path / name), name=name)
        except OSError as error:
            yield Source(name, None, _unreadable(error))


def sources_in(content: bytes, most_bytes: int = limits.FILE_SIZE, name: str = "") -> list[Source]:
    """All is unpacked first, so that an archive past a limit gives nothing but its refusal."""
    if len(content) > most_bytes:
        return [Source(name, None, too_large(most_bytes))]
    try:
        found = list(_Unpacker(most_bytes).files(name, content, depth=0))
    except _TooLarge as error:
        return [Source(name, None, error.message)]
    return [
        _as_text(name, each) if isinstance(each, bytes) else Source(name, None, each)
        for name, each in sorted(found, key=lambda file: _in_counting_order(file[0]))
    ]


def too_large(most_bytes: int) -> Message:
    return Message("it is larger than {limit}; split it", limit=_size(most_bytes))


def _size(count: int) -> str:
    return f"{count / 1e6:g} MB" if count % 2**20 else f"{count // 2**20} MiB"


def _content_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.FILE_SIZE + 1)


def _unreadable(error: OSError) -> Message:
    return Message("it cannot be read: {cause}", cause=str(error.strerror))


def _is_clutter(name: str) -> bool:
    """Hidden files, and those that macOS and Windows leave in folders."""
    parts = [part for part in re.split(r"[/\\]", name.lower()) if part not in (".", "..")]
    return any(part.startswith(".") or part in _SYSTEM_FILES for part in parts)


def _in_counting_order(name: str) -> str:
    """2.txt comes before 10.txt."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.casefold())


def _as_text(name: str, content: bytes) -> Source:
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=_ENCODINGS)
    is_unicode = decoded.original_encoding in ("utf-8", decoded.detector.sniffed_encoding)
    is_unicode &= not decoded.contains_replacement_characters
    return Source(name, decoded.unicode_markup if is_unicode or b"\0" not in content else None)


def without_markup(text: str) -> str:
    """The words of a saved web page or a word processor's document. Other text is unchanged."""
    if not _MARKUP.match(text):
        return text
    text = re.sub(_LINE_BREAK, "\n", _HIDDEN.sub("", text), flags=re.IGNORECASE)
    text = re.sub(_SPACING, " ", text, flags=re.IGNORECASE)
    return html.unescape(re.sub(r"<[^<>]*+>", "", text))


def _is_tar(content: bytes) -> bool:
    return content[257:262] == b"ustar" and b"\0" in content[:257]


_Files = Iterator[tuple[str, bytes | Message]]


class _Unpacker:
    """Everything in one archive shares its limits, the archives within it included."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = self._bytes_left = most_bytes
        self._files_left = limits.ARCHIVE_FILES

    def files(self, name: str, content: bytes, depth: int) -> _Files:
        """Each file's name, with its content or with what is wrong with it."""
        if refusal := _other_format(content):
            yield name, refusal
        elif not (content.startswith((*_ZIP, *_COMPRESSIONS)) or _is_tar(content)):
            yield name, content
        elif depth == limits.ARCHIVE_DEPTH:
            yield name, Message("archives may be nested {limit} deep at most", limit=depth)
        else:
            try:
                for inner, found in self._members(content):
                    path = "/".join(filter(None, (name, inner.removeprefix("./"))))
                    if isinstance(found, bytes):
                        yield from self.files(path, found, depth + 1)
                    else:
                        yield path, found
            except _DAMAGE:
                yield name, _damaged()

    def _members(self, content: bytes) -> _Files:
        if content.startswith(_ZIP):
            yield from self._of_zip(content)
            return
        opened = next(
            (way for mark, way in _COMPRESSIONS.items() if content.startswith(mark)), None
        )
        stream = opened(io.BytesIO(content)) if opened else io.BytesIO(content)
        is_tar = _is_tar(stream.read(tarfile.BLOCKSIZE))
        stream.seek(0)
        if is_tar:
            yield from self._of_tar(stream)
        else:
            unpacked = stream.read(self._bytes_left + 1)
            self._charge(len(unpacked))
            yield "", unpacked

    def _of_zip(self, content: bytes) -> _Files:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = set(archive.namelist())
            bodies = {body for mark, body in _DOCUMENT_BODIES.items() if {mark, body} <= names}
            members = [
                member
                for member in archive.infolist()
                if not (member.filename.endswith("/") or _is_clutter(member.filename))
                and (member.filename in bodies or not bodies)
            ]
            self._charge(sum(member.file_size for member in members), len(members))
            for member in members:
                yield "" if bodies else member.filename, self._zipped(archive, member)

    def _zipped(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | Message:
        if member.flag_bits & 1:
            return Message("it is locked with a password; unpack it first")
        if member.compress_type == zipfile.ZIP_BZIP2:
            # zipfile would inflate it without a bound, so it is handed on as a .bz2 file.
            self._bytes_left += member.file_size
            member = copy.copy(member)
            member.compress_type, member.file_size = zipfile.ZIP_STORED, member.compress_size
            del member.CRC
        try:
            with archive.open(member) as file:
                return b"".join(iter(lambda: file.read(_CHUNK), b""))
        except _DAMAGE:
            return _damaged()

    def _of_tar(self, stream: IO[bytes]) -> _Files:
        metered = _Metered(stream, self._bytes_left + 2 * tarfile.RECORDSIZE, self._overflow())
        with tarfile.open(fileobj=cast(IO[bytes], metered), mode="r|", errors="replace") as archive:
            for member in archive:
                metered.allowed += _TAR_FRAME
                self._charge(max(member.size, 0), files=1)
                if member.isfile() and not _is_clutter(member.name):
                    file = archive.extractfile(member)
                    yield member.name, file.read() if file else b""
            # tarfile takes a damaged header, or none, for the end. A true end has only zeros.
            rest = archive.fileobj.read(metered.allowed + tarfile.RECORDSIZE)
            if not rest or rest.strip(b"\0"):
                raise tarfile.ReadError

    def _charge(self, size: int, files: int = 0) -> None:
        self._bytes_left -= size
        self._files_left -= files
        if self._bytes_left < 0:
            raise self._overflow()
        if self._files_left < 0:
            most = limits.ARCHIVE_FILES
            raise _TooLarge(Message("an archive may hold {limit} files at most", limit=most))

    def _overflow(self) -> _TooLarge:
        limit = _size(self._most_bytes)
        return _TooLarge(Message("it unpacks to more than {limit}; split it", limit=limit))


class _Metered:
    """A stream that gives only so many bytes. A tar's headers can be of any length."""

    def __init__(self, stream: IO[bytes], allowed: int, overflow: _TooLarge) -> None:
        self._stream, self.allowed, self._overflow = stream, allowed, overflow

    def read(self, size: int) -> bytes:
        content = self._stream.read(size)
        self.allowed -= len(content)
        if self.allowed < 0:
            raise self._overflow
        return content


def _other_format(content: bytes) -> Message | None:
    for mark, kind in _OTHER_ARCHIVES.items():
        if content.startswith(mark):
            return Message("{kind} archives cannot be read; unpack it, or make a zip", kind=kind)
    for mark, kind in _OTHER_DOCUMENTS.items():
        if content.startswith(mark):
            return Message("{kind} documents cannot be read; save it as plain text", kind=kind)
    return None


def _damaged() -> Message:
    return Message("the archive is damaged or cut short")
