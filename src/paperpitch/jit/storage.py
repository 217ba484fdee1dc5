"""The compile cache's files. Whatever is wrong with them costs only the time to compile again."""

import hashlib
import logging
import os
import re
import shutil
import stat
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
import platformdirs

_KEPT_SECONDS = 30 * 24 * 3600
"""Other installed versions share the cache, so only disuse shows that a folder is not needed."""

_FOLDER_NAME = re.compile("[0-9a-f]{16}")
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_log = logging.getLogger(__name__)


def digest(content: bytes) -> str:
    """A folder name that stands for this content."""
    return hashlib.sha256(content).hexdigest()[:16]


def read(folder: str, name: str) -> bytes | None:
    """What was written under this name, or None if it is missing or damaged."""
    for root in _roots():
        with suppress(OSError):
            stored = (root / folder / name).read_bytes()
            checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(content).digest() == checksum:
                with suppress(OSError):
                    os.utime(root / folder)
                return content
    return None


def write(folder: str, name: str, content: bytes) -> None:
    """Store it in the first place that takes it, if any does."""
    for root in _roots(create=True):
        _remove_unused(root)
        try:
            _replace(root / folder / name, hashlib.sha256(content).digest() + content)
        except OSError as error:
            _warn_once(root, error.strerror)
        else:
            return


def _roots(create: bool = False) -> Iterator[Path]:
    """The user's cache folder, then a temporary one for when that is read-only or full."""
    yield Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("paperpitch"), "compiled")
    with suppress(OSError):
        user = "" if sys.platform == "win32" else f"-{os.getuid()}"
        spare = Path(tempfile.gettempdir(), f"paperpitch-compiled{user}")
        if create:
            spare.mkdir(mode=0o700, exist_ok=True)
        if _is_private(spare):
            yield spare


def _is_private(folder: Path) -> bool:
    """The cache holds code that is run, so nobody else may be able to write to it."""
    status = folder.lstat()
    if sys.platform == "win32":
        return True  # Each user has a temporary folder of their own there.
    shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not shared


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _warn_once(root: Path, reason: str | None) -> None:
    _log.warning("compiled code cannot be cached in %s: %s", root, reason)


@cache
def _remove_unused(root: Path) -> None:
    oldest = time.time() - _KEPT_SECONDS
    with suppress(OSError):
        for folder in root.iterdir():
            with suppress(OSError):
                if _FOLDER_NAME.fullmatch(folder.name) and not _used_since(folder, oldest):
                    shutil.rmtree(folder)


def _used_since(folder: Path, moment: float) -> bool:
    """`read` marks a folder as used. Numba's own cache leaves only its files' access times."""
    if folder.stat().st_mtime >= moment:
        return True
    files = (path.stat() for path in folder.rglob("*") if path.is_file())
    return any(max(status.st_atime, status.st_mtime) >= moment for status in files)
