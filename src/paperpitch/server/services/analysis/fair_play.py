"""Keeps the engine away from a running game against another player."""

from collections.abc import Collection

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.store import player_games
from paperpitch.server.tables.refusal import Forbidden
from paperpitch.server.tables.table import Table


def check_table(table: Table) -> None:
    """It refuses everyone, since a spectator could be the player in another window."""
    if table.status != "over" and not (table.has_computer or table.one_screen):
        cause = Message("a game against another player cannot be analysed until it is over")
        raise Forbidden("still-running", cause)


async def contested_table(core: Core, player: str, games: Collection[str]) -> str | None:
    """The latest of the player's running tables, in these games, that has another player."""
    return await core.database.read(player_games.contested, player, games)


async def check_player(core: Core, player: str, games: Collection[str]) -> None:
    """Otherwise a player could copy their running game onto the analysis board."""
    if await contested_table(core, player, games):
        cause = Message("the engine is off until your game against another player is over")
        raise Forbidden("still-running", cause)
