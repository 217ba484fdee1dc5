"""Files that a command writes."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from paperpitch.cli._errors import refuse


def check_folder(output: Path) -> None:
    """So that a slip in the name is told before the work, and not after it."""
    if not output.parent.is_dir():
        refuse(f"{output}: there is no folder {output.parent}")


def write(output: Path, content: bytes) -> None:
    try:
        output.write_bytes(content)
    except OSError as error:
        refuse(f"{output}: {error.strerror}")


@contextmanager
def new_file(output: Path | None) -> Iterator[TextIO]:
    """A file that is there already is never written over. With no name, it is standard output."""
    if output is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        yield sys.stdout
        return
    try:
        file = output.open("x", encoding="utf-8", newline="\n")
    except OSError as error:
        refuse(f"{output} cannot be made: {error.strerror}")
    with file:
        yield file
