"""`paperpitch backup`."""

from pathlib import Path
from typing import Annotated

import typer

from paperpitch.cli._database import DatabaseFlag, address_of, fail


def command(
    file: Annotated[Path, typer.Argument(help="A new file, such as backup.db.")],
    database: DatabaseFlag = None,
) -> None:
    """Copy the arcade's database to a file, even while it is being served."""
    from paperpitch.server.store.copying import back_up
    from paperpitch.server.store.database import UnusableDatabase

    try:
        games = back_up(address_of(database), file.expanduser())
    except UnusableDatabase as error:
        fail(str(error))
    typer.echo(f"Backed up to {file}. Games: {games:,}")
