"""Bad input on the command line."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from paperpitch import registry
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


def titled(games: Iterable[str]) -> str:
    """The games that something works for, as an error lists them."""
    return " and ".join(f"{registry.rules(game).title} ({game})" for game in games)
