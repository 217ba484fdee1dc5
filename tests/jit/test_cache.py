"""The compile cache, tried on a tiny outside package with a cache folder of its own."""

import importlib
import os
import sys
import tempfile
import time
from pathlib import Path

import numba
import pytest

from tests.full_disk import files_of_at_most

KERNEL = """
from paperpitch.jit import compiled
{imports}

@compiled
def scaled(number):
    return number * {factor}
"""
DAY = 24 * 3600


class Package:
    """`tiny.kernel` compiles a product with a constant of `tiny.sizes`."""

    def __init__(self, folder):
        self.folder = folder / "source" / "tiny"
        self.cache = folder / "cache" / "paperpitch" / "compiled"
        self.spare = folder / "temporary"
        self.spare.mkdir()
        self.folder.mkdir(parents=True)
        self.write("__init__", "")
        self.write("sizes", "FACTOR = 2")
        self.write(
            "kernel", KERNEL.format(imports="from tiny.sizes import FACTOR", factor="FACTOR")
        )

    def write(self, module, text):
        (self.folder / f"{module}.py").write_text(text)

    def run(self):
        """As a new process would: what ten is scaled to, and whether that took compiling."""
        forget("tiny", "paperpitch.jit")
        importlib.invalidate_caches()
        scaled = importlib.import_module("tiny.kernel").scaled
        return scaled(10), bool(scaled.stats.cache_misses)

    def files(self):
        return [path for path in self.cache.rglob("*") if path.is_file()]


def forget(*packages):
    for name in list(sys.modules):
        if any(f"{name}.".startswith(f"{package}.") for package in packages):
            del sys.modules[name]


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    package = Package(tmp_path)
    jit = importlib.import_module("paperpitch.jit")
    loaded = {name: sys.modules[name] for name in sys.modules if name.startswith(jit.__name__)}
    monkeypatch.setattr("paperpitch.jit", jit)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(package.cache.parent))
    monkeypatch.setattr(tempfile, "tempdir", str(package.spare))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(package.folder.parent)
    yield package
    forget("tiny", "paperpitch.jit")
    sys.modules.update(loaded)


DAMAGE = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed in the middle": lambda content: (
        content[:-40].ljust(len(content) - 8, b"\0") + content[-8:]
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_files_are_compiled_again_and_replaced(tiny, damage):
    assert tiny.run() == (20, True)
    for path in tiny.files():
        path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert tiny.run() == (20, True)
    assert tiny.run() == (20, False)


def test_a_full_disk_stops_no_function_and_leaves_no_part_of_a_file(tiny, caplog):
    with files_of_at_most(16):
        result = tiny.run()
    assert result == (20, True)
    assert tiny.files() == []
    assert f"compiled code cannot be cached in {tiny.cache}" in caplog.text
    assert tiny.run() == (20, True)


def block(folder):
    """Permissions do not stop root, but nobody can make a folder where a file is."""
    folder.parent.mkdir(parents=True)
    folder.write_text("")


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(tiny):
    block(tiny.cache)
    assert tiny.run() == (20, True)
    assert tiny.run() == (20, False)
    assert list(tiny.spare.rglob("scaled*"))


@pytest.mark.skipif(sys.platform == "win32", reason="each user has their own temporary folder")
def test_a_temporary_cache_that_others_can_write_is_not_trusted(tiny):
    block(tiny.cache)
    tiny.run()
    (spare,) = tiny.spare.iterdir()
    spare.chmod(0o777)
    assert tiny.run() == (20, True)


@pytest.mark.parametrize(
    ("imports", "factor"),
    [
        ("from tiny.sizes import FACTOR", "FACTOR"),
        ("from .sizes import *", "FACTOR"),
        ("from . import sizes", "sizes.FACTOR"),
        ("import tiny.sizes", "tiny.sizes.FACTOR"),
        ("import math, tiny.sizes as s", "s.FACTOR"),
        ("from tiny.relay import FACTOR", "FACTOR"),
        ("try:\n    from tiny import sizes\nfinally:\n    pass", "sizes.FACTOR"),
        ("def f():\n    from .sizes import FACTOR\n    return FACTOR\nF = f()", "F"),
    ],
)
def test_an_edited_constant_is_noticed_however_it_is_imported(tiny, imports, factor):
    tiny.write("relay", "from .sizes import FACTOR")
    tiny.write("kernel", KERNEL.format(imports=imports, factor=factor))
    assert tiny.run() == (20, True)
    tiny.write("sizes", "FACTOR = 3")
    assert tiny.run() == (30, True)


def test_comments_docstrings_and_a_move_to_another_folder_compile_nothing(tiny, monkeypatch):
    tiny.run()
    tiny.write("sizes", '"""Sizes."""\n\nFACTOR = 2  # Twice.\n"""In spans."""')
    kernel = (tiny.folder / "kernel.py").read_text()
    tiny.write("kernel", "# Two lines\n# more." + kernel.replace("):", '):\n    """Scaled."""'))
    assert tiny.run() == (20, False)
    monkeypatch.syspath_prepend(tiny.folder.parent.rename(tiny.spare / "moved"))
    assert tiny.run() == (20, False)


def test_two_functions_of_one_name_keep_their_own_code(tiny):
    first = KERNEL.format(imports="", factor=2) + "assert scaled(10) == 20\n"
    tiny.write("kernel", first + KERNEL.format(imports="", factor=5))
    assert tiny.run() == (50, True)
    assert tiny.run() == (50, False)


def test_only_folders_that_nothing_has_used_for_a_month_are_removed(tiny):
    def folder(name, written, read):
        path = Path(tiny.cache, name, "module", "code.nbc")
        path.parent.mkdir(parents=True)
        path.write_text("code")
        for part in (path, *path.parents[:2]):
            os.utime(part, (time.time() - read * DAY, time.time() - written * DAY))
        return path

    unused, foreign = folder("0" * 16, 90, 40), folder("notes", 90, 90)
    new, in_use = folder("1" * 16, 1, 1), folder("2" * 16, 90, 2)
    tiny.run()
    assert [path.exists() for path in (unused, foreign, new, in_use)] == [False, True, True, True]
