"""`paperpitch players`."""

from enum import StrEnum
from typing import Annotated

import typer

from paperpitch.cli._database import DatabaseFlag, fail, opened
from paperpitch.cli._errors import explained, refuse


class Action(StrEnum):
    RESET_PASSWORD = "reset-password"
    BAN = "ban"
    UNBAN = "unban"
    AUDIT = "audit"


def command(
    action: Annotated[Action, typer.Argument(help="audit checks the chips' ledger.")],
    name: Annotated[str | None, typer.Argument(help="An account, a bot or a guest.")] = None,
    database: DatabaseFlag = None,
) -> None:
    """Reset a player's password, or ban them. The server may be running."""
    import asyncio

    from paperpitch.server.services.players import moderation
    from paperpitch.server.store import ledger
    from paperpitch.server.store.access import Database, Unavailable

    if (name is None) != (action == Action.AUDIT):
        refuse(f"{action} needs a player's name" if name is None else "audit takes no name")
    store = Database(opened(database), watched=False)

    async def act() -> str:
        if name is None:
            if faults := await store.read(ledger.audit):
                fail("\n  ".join(["the ledger is not sound:", *faults]))
            return "The ledger is sound."
        if action == Action.RESET_PASSWORD:
            password = await moderation.reset_password(store, name)
            return f"Signed out everywhere. The new password is {password}"
        await moderation.set_banned(store, name, action == Action.BAN)
        return "Banned." if action == Action.BAN else "No longer banned."

    try:
        with explained():
            typer.echo(asyncio.run(act()))
    except moderation.Unclear as error:
        refuse(error)
    except Unavailable as error:
        fail(str(error))
    finally:
        store.engine.dispose()
