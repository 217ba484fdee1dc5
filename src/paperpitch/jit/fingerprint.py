"""A hash of the code that can end up in a function's machine code.

It covers the function's module and, transitively, what that imports from its own package, from
paperpitch, and from any code that is not an installed library. Comments, docstrings, layout, paths
and file times do not count.
"""

import ast
import json
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from paperpitch.jit import storage

_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_THIS_PACKAGE = __name__.rpartition(".")[0]
_PARSER = sys.version.encode() + Path(__file__).read_bytes()
"""A stored outline holds only for the Python and the code that made it."""


class Fingerprint(NamedTuple):
    code: str
    """The same for all the functions of one module."""
    module: str
    name: str
    position: int
    """How many functions are defined above it, which tells apart two of one name."""


class _Module(NamedTuple):
    package: str
    """Where its relative imports start."""
    path: Path


class _Outline(NamedTuple):
    code: str
    """A hash of the syntax tree without its docstrings."""
    imports: list[tuple[str, str]]
    """Each module as it is written, and the name taken from it, if any."""
    function_lines: list[int]


def fingerprint_of(function: Callable[..., Any]) -> Fingerprint | None:
    """None for a function that its source files do not determine, such as a closure."""
    if "<" in function.__qualname__:
        return None
    code = function.__code__
    module = _Module(function.__globals__.get("__package__") or "", Path(code.co_filename))
    try:
        position = bisect_left(_outline(module.path).function_lines, code.co_firstlineno)
        return Fingerprint(_with_imports(module), function.__module__, code.co_name, position)
    except (OSError, SyntaxError):
        return None


def _with_imports(start: _Module) -> str:
    own = start.package.partition(".")[0]
    seen, waiting = {start}, [start]
    while waiting:
        module = waiting.pop()
        found = _imported_by(module, own, _version(module.path)) - seen
        seen |= found
        waiting += found
    codes = sorted(
        (module.package, module.path.name, _outline(module.path).code) for module in seen
    )
    return storage.digest(repr(codes).encode())


@cache
def _imported_by(importer: _Module, own: str, version: tuple[int, int]) -> frozenset[_Module]:
    found = set()
    for written, taken in _outline(importer.path).imports:
        try:
            name = resolve_name(written, importer.package)
        except ImportError:
            continue
        if name != _THIS_PACKAGE:
            found.add((taken and _find(f"{name}.{taken}", own)) or _find(name, own))
    return frozenset(filter(None, found))


def _find(name: str, own: str) -> _Module | None:
    """The source of a module that counts, found without importing anything."""
    top, *rest = name.split(".")
    for place in _places(top, always=top in (own, "paperpitch")):
        stem = place.joinpath(*rest)
        if (path := stem / "__init__.py").is_file():
            return _Module(name, path)
        if (path := stem.with_name(f"{stem.name}.py")).is_file():
            return _Module(name.rpartition(".")[0], path)
    return None


def _places(top: str, always: bool) -> list[Path]:
    """The folders of a top-level package, or the path of a lone module without its suffix."""
    try:
        spec = None if top in sys.stdlib_module_names else find_spec(top)
    except (ImportError, ValueError):
        return []
    if spec is None:
        return []
    places = [Path(folder) for folder in spec.submodule_search_locations or ()]
    if not places and spec.origin:
        places = [Path(spec.origin).with_suffix("")]
    return [place for place in places if always or _LIBRARY_FOLDERS.isdisjoint(place.parts)]


def _version(path: Path) -> tuple[int, int]:
    """What tells, within one process, that a reloaded module's file has changed."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def _outline(path: Path) -> _Outline:
    return _stored_outline(path, _version(path))


@cache
def _stored_outline(path: Path, version: tuple[int, int]) -> _Outline:
    """Parsing every file would slow each start, so outlines are cached by the file's text."""
    source = path.read_bytes()
    folder = storage.digest(_PARSER + source)
    if stored := storage.read(folder, "outline"):
        return _Outline(*json.loads(stored))
    outline = _parsed(source)
    storage.write(folder, "outline", json.dumps(outline).encode())
    return outline


def _parsed(source: bytes) -> _Outline:
    tree = _CodeThatRuns().visit(ast.parse(source))
    nodes = list(ast.walk(tree))
    return _Outline(
        storage.digest(ast.dump(tree).encode()),
        [pair for node in nodes for pair in _imports(node)],
        sorted(node.lineno for node in nodes if isinstance(node, ast.FunctionDef)),
    )


def _imports(node: ast.AST) -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.ImportFrom):
        for alias in node.names:
            taken = "" if alias.name == "*" else alias.name
            yield "." * node.level + (node.module or ""), taken
    elif isinstance(node, ast.Import):
        for alias in node.names:
            parts = alias.name.split(".")
            # Without `as`, `import a.b` also puts what `a` defines within reach.
            for length in range(len(parts) if alias.asname else 1, len(parts) + 1):
                yield ".".join(parts[:length]), ""


class _CodeThatRuns(ast.NodeTransformer):
    """Drops docstrings, and what only a type checker reads."""

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_If(self, node: ast.If) -> ast.AST:
        if ast.unparse(node.test) in ("TYPE_CHECKING", "typing.TYPE_CHECKING"):
            node.body = []
        return self.generic_visit(node)
