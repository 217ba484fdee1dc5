"""What some tests need beyond Python. Without it they are skipped, except in CI."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

NEEDS_TORCH = "needs the extra train: .venv/bin/pip install -e '.[train]'"
_DEBIAN_PACKAGES = {
    "initdb": "postgresql",
    "pdftotext": "poppler-utils",
    "turnserver": "coturn",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb xauth",
}

quick = False


def slow(what):
    if quick:
        pytest.skip(f"needs {what}: run scripts/test without --quick")


def present(found, what, how):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}: {how}")


def program(name, *folders):
    """Its path, looked for in `folders` too."""
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    present(path, f"the program {name}", f"apt install {_DEBIAN_PACKAGES.get(name, name)}")
    return path


def extra(name, module):
    present(find_spec(module), f"the extra {name}", f".venv/bin/pip install -e '.[{name}]'")


def outside_games(file):
    """Other people's games are not in the repository, so even CI may be without them."""
    folder = os.environ.get("OUTSIDE_GAMES")
    if not folder:
        pytest.skip("needs games played elsewhere: set OUTSIDE_GAMES to their folder")
    return Path(folder, file)
