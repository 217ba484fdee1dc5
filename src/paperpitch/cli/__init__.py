"""The `paperpitch` command.

Each module here, unless its name starts with `_`, is the command of that name: a function called
`command`. It imports what it needs inside that function, so that `--help` answers at once.
"""

import io
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from paperpitch import __version__
from paperpitch.registry import BrokenGame

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _tell_version(asked: bool) -> None:
    if asked:
        typer.echo(f"paperpitch {__version__}")
        raise typer.Exit


@app.callback()
def paperpitch(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_tell_version)
    ] = False,
) -> None:
    """The football games of the school desk, to play, study and program."""


try:
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            app.command(module.name)(import_module(f"{__name__}.{module.name}").command)
except BrokenGame as error:
    # Every game's options are flags, so every game is loaded here.
    sys.exit(f"paperpitch: {error}")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows redirects output in a code page that lacks the letters of many players' names.
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="paperpitch")
