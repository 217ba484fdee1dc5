"""Bad input on the command line."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from paperpitch.i18n.message import ExplainedError

USAGE_STATUS = 2


def refuse(cause: object) -> NoReturn:
    print(f"Error: {cause}", file=sys.stderr)
    raise typer.Exit(USAGE_STATUS)


@contextmanager
def explained() -> Iterator[None]:
    """Tell the cause of bad input in one line, with no traceback."""
    try:
        yield
    except ExplainedError as error:
        refuse(error)
