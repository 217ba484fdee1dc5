"""Keeps the engine away from a running game against another player."""

from collections.abc import Collection

from sqlalchemy import select

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.store.player_games import sittings
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table


def check_table(table: Table) -> None:
    """Whoever asks: a spectator could be the player in another window."""
    if table.status != "over" and not (table.has_computer or table.one_screen):
        cause = Message("a game against another player cannot be analysed until it is over")
        raise Refused("still-running", cause, 403)


async def contested_table(core: Core, player: str, games: Collection[str]) -> str | None:
    """The latest of the player's running tables, in these games, that has another player."""
    query = select(sittings.c.table_id).where(
        sittings.c.player == player,
        sittings.c.shelf == "running",
        sittings.c.game.in_(games),
        sittings.c.opponent.is_not(None),
        sittings.c.opponent.not_in([player, *COMPUTERS]),
    )
    rows = await core.database.read(query.order_by(sittings.c.at.desc()).limit(1))
    return rows[0].table_id if rows else None


async def check_player(core: Core, player: str, games: Collection[str]) -> None:
    """Otherwise a player could copy their running game onto the analysis board."""
    if await contested_table(core, player, games):
        cause = Message("the engine is off until your game against another player is over")
        raise Refused("still-running", cause, 403)
