"""Every static file, held in memory under an address that has a hash of its content.

A running server therefore never serves some files of an upgrade, and a browser can keep each for
good. A file's name is its path under `/static/`.
"""

import hashlib
import mimetypes
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from paperpitch import registry

ROOT = "/static/"
JOINED = "styles.css"
"""The name of any page's style sheets, when they are served as one."""

_OWN = Path(__file__).parent.parent / "static"
# Windows' registry often calls .js text/plain, which no browser runs as a module.
_MEDIA_TYPES = mimetypes.MimeTypes()
for _suffix, _type in {
    ".js": "text/javascript",
    ".woff2": "font/woff2",
    ".webp": "image/webp",
}.items():
    _MEDIA_TYPES.add_type(_type, _suffix)

# Comments that start a line, and type casts. They are a third of the scripts, once compressed.
_COMMENT = re.compile(r"^ *(?:/\*(?s:.*?)\*/|//.*)|/\*\* @type .*?\*/", re.MULTILINE)
_INDENT = re.compile("^ +", re.MULTILINE)
_CSS_IMPORT = re.compile(r'@import url\("([^"]+)"\);')
_CSS_URL = re.compile(r'url\("([^":]+)"\)')


class Asset(NamedTuple):
    name: str
    content: bytes
    digest: str

    @classmethod
    def of(cls, name: str, content: bytes) -> "Asset":
        return cls(name, content, hashlib.sha256(content).hexdigest()[:8])

    @property
    def address(self) -> str:
        stem, suffix = posixpath.splitext(self.name)
        return f"{ROOT}{stem}.{self.digest}{suffix}"

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES.guess_type(self.name)[0] or "application/octet-stream"


@cache
def assets() -> dict[str, Asset]:
    folders = {
        f"games/{game}/": registry.path(game, "static") or _OWN / "plain-board"
        for game in registry.names()
    }
    return {
        name: Asset.of(name, _content(path))
        for prefix, folder in {"": _OWN, **folders}.items()
        for path in folder.rglob("*")
        if path.is_file() and (name := prefix + path.relative_to(folder).as_posix())
    }


def address_of(name: str) -> str:
    return assets()[name].address


def resolved(reference: str, referrer: str) -> str:
    """The name of the file that one file refers to."""
    return posixpath.normpath(
        posixpath.join(ROOT + posixpath.dirname(referrer), reference)
    ).removeprefix(ROOT)


@lru_cache(maxsize=64)
def joined_styles(names: tuple[str, ...]) -> Asset:
    """These sheets and their imports as one. Each request costs a phone a round trip."""
    return Asset.of(JOINED, "".join(map(_rules_in, dict.fromkeys(_with_imports(names)))).encode())


def files_used_by(styles: Asset) -> list[str]:
    """The addresses of the fonts and pictures in joined styles."""
    return _CSS_URL.findall(styles.content.decode())


def _content(path: Path) -> bytes:
    if path.suffix not in (".js", ".css"):
        return path.read_bytes()
    # The lines keep their numbers, so that a browser's error points at the source.
    text = path.read_text(encoding="utf-8")
    bare = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    return _INDENT.sub("", bare).encode()


def _with_imports(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        imports = _CSS_IMPORT.findall(assets()[name].content.decode())
        yield from _with_imports(resolved(one, name) for one in imports)
        yield name


def _rules_in(name: str) -> str:
    def addressed(url: re.Match[str]) -> str:
        used = assets().get(resolved(url[1], name))
        return f'url("{used.address}")' if used else url[0]

    return _CSS_URL.sub(addressed, _CSS_IMPORT.sub("", assets()[name].content.decode()))
