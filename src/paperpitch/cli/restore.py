"""`paperpitch restore`."""

from pathlib import Path
from typing import Annotated

import typer

from paperpitch.cli._database import DatabaseFlag, address_of, fail


def command(
    file: Annotated[Path, typer.Argument(help="A backup, or a stopped server's SQLite file.")],
    database: DatabaseFlag = None,
) -> None:
    """Fill an empty database from a backup. This also moves an arcade to PostgreSQL."""
    from paperpitch.server.store.copying import restore
    from paperpitch.server.store.database import UnusableDatabase

    try:
        games = restore(file, address_of(database))
    except UnusableDatabase as error:
        fail(str(error))
    typer.echo(f"Restored from {file}. Games: {games:,}")
