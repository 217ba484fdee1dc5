"""Numba compilation, with a disk cache that notices edits in imported files.

Numba checks only the file that defines a function, though the machine code also holds every
function and constant that it took from other files. So each module's cache gets a folder named
after the text of all the project files that it imports.
"""

import hashlib
import re
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
import platformdirs

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
_IMPORT = re.compile(r"^from paperpitch([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_CACHE = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("paperpitch"))
_config_lock = threading.Lock()


@overload
def compiled(function: F, /) -> F: ...
@overload
def compiled(**options: Any) -> Callable[[F], F]: ...
def compiled(function: F | None = None, /, **options: Any) -> F | Callable[[F], F]:
    """`numba.njit`, cached. Division by zero follows NumPy, which spares a check in hot loops."""
    if function is None:
        return partial(compiled, **options)
    folder = _CACHE / "compiled" / _fingerprint(Path(function.__code__.co_filename))
    with _config_lock:
        # Numba reads this setting once for each function, as it is decorated.
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            return cast(F, numba.njit(cache=True, error_model="numpy", **options)(function))
        finally:
            numba.config.CACHE_DIR = before


@cache
def _fingerprint(source: Path) -> str:
    texts: dict[Path, str] = {}
    waiting = [source]
    while waiting:
        path = waiting.pop()
        if path not in texts:
            texts[path] = path.read_text(encoding="utf-8")
            waiting += _imported_files(texts[path])
    return hashlib.sha256("".join(sorted(texts.values())).encode()).hexdigest()[:16]


def _imported_files(text: str) -> list[Path]:
    candidates = []
    for module, names in _IMPORT.findall(text):
        stem = _PACKAGE.joinpath(*module.split("."))
        candidates += [stem.with_suffix(".py"), stem / "__init__.py"] if module else []
        candidates += [stem / f"{name}.py" for name in re.findall(r"\w+", names)]
    return [path for path in candidates if path.is_file()]
