"""Numba compilation, with a disk cache that notices edits in imported files.

Numba's own cache checks only the file that defines a function, though the machine code also holds
every function and constant that it took from other files. It also raises on a damaged file or a
full disk. So `compiled` gives each function a cache of ours.
"""

import hashlib
import logging
import pickle
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast, overload

import numba
import numpy as np
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from paperpitch.jit import storage
from paperpitch.jit.fingerprint import Fingerprint, fingerprint_of

F = TypeVar("F", bound=Callable[..., Any])

_log = logging.getLogger(__name__)
_VERSIONS = (sys.implementation.cache_tag, numba.__version__, np.__version__)


@overload
def compiled(function: F, /) -> F: ...
@overload
def compiled(**options: Any) -> Callable[[F], F]: ...
def compiled(function: F | None = None, /, **options: Any) -> F | Callable[[F], F]:
    """`numba.njit`, cached. Division by zero follows NumPy, which spares a check in hot loops.

    It serves any package. A closure, or a function with no source file, is not cached.
    """
    if function is None:
        return partial(compiled, **options)
    options = {"error_model": "numpy", **options}
    dispatcher = numba.njit(**options)(function)
    if fingerprint := fingerprint_of(function):
        dispatcher._cache = _FunctionCache(fingerprint, options)
    return cast(F, dispatcher)


class _FunctionCache(NullCache):  # type: ignore[misc]
    """One file for each signature and processor. With no index, processes cannot race for one."""

    def __init__(self, fingerprint: Fingerprint, options: dict[str, Any]) -> None:
        self._fingerprint = fingerprint
        self._options = sorted(options.items())

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        name = self._file_name(signature, context.codegen())
        content = storage.read(self._fingerprint.code, name)
        if content is None:
            return None
        try:
            stored_signature, parts = pickle.loads(content)
            # Two types can print alike, and so share a file name.
            if stored_signature == signature:
                return CompileResult._rebuild(context, *parts)
        except Exception:
            _log.warning("compiling again, because %s could not be loaded", name, exc_info=True)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        # Such code holds addresses that are valid only in this process.
        if result.lifted or result.library.has_dynamic_globals:
            return
        content = serialize.dumps((signature, result._reduce()))
        storage.write(self._fingerprint.code, self._file_name(signature, result.codegen), content)

    def _file_name(self, signature: Any, codegen: Any) -> str:
        key = (self._fingerprint, self._options, signature, codegen.magic_tuple(), _VERSIONS)
        return f"{self._fingerprint.name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.nbc"
