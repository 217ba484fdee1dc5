"""What some tests need beyond Python. Without it they are skipped, except in CI."""

import os
import shutil

import pytest


def present(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this test needs {what}")


def program(name, *folders):
    """Its path, looked for in `folders` too."""
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    present(path, f"the program {name}")
    return path
