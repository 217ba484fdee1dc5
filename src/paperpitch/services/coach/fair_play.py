"""Keeps the engine away from a game that is being played for something."""

from collections.abc import Collection

from sqlalchemy import select

from paperpitch.i18n.message import Message
from paperpitch.services.core import Core
from paperpitch.store.sittings import sittings
from paperpitch.tables.refusal import Refused
from paperpitch.tables.table import Table

_TABLES_CHECKED = 5


def check_table(table: Table) -> None:
    if table.status != "over" and not table.terms.casual:
        cause = Message("a rated, staked or tournament game cannot be analysed until it is over")
        raise Refused("still-running", cause, 403)


async def check_player(core: Core, player: str, games: Collection[str]) -> None:
    """Otherwise a player could copy their running game onto the analysis board."""
    running = select(sittings.c.table_id).where(
        sittings.c.player == player, sittings.c.shelf == "running", sittings.c.game.in_(games)
    )
    likeliest = running.order_by(*(sittings.c[name].desc() for name in ("rated", "stake", "at")))
    for row in await core.database.read(likeliest.limit(_TABLES_CHECKED)):
        table = await core.rooms.table(row.table_id)
        if table.status == "playing" and not table.terms.casual:
            cause = Message("the engine rests until your rated, staked or tournament game is over")
            raise Refused("still-running", cause, 403)
