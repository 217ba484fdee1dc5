"""The `--database` flag of the host's commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from sqlalchemy import Engine

DatabaseFlag = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="PAPERPITCH_DATABASE",
        metavar="URL",
        help="A file's path, sqlite:///PATH or postgresql://USER@HOST/NAME.",
        show_default="a file in your data folder",
    ),
]


def address_of(flag: str | None) -> str:
    import platformdirs

    folder: Path = platformdirs.user_data_path("paperpitch", appauthor=False)
    return flag or str(folder / "paperpitch.db")


def opened(flag: str | None, create: bool = False) -> "Engine":
    """The database, up to date. Unless `create`, a mistyped name makes no empty one."""
    from paperpitch.server.store.database import UnusableDatabase, open_database

    try:
        return open_database(address_of(flag), create)
    except UnusableDatabase as error:
        fail(str(error))


def fail(cause: str) -> NoReturn:
    typer.echo(f"Error: {cause}", err=True)
    raise typer.Exit(1)
