"""What the host can do to a player, straight in the database, whether or not servers run."""

import re
import secrets
import time

from paperpitch.i18n.message import quoted
from paperpitch.server.services.players import passwords
from paperpitch.server.services.players.names import checked_name, handle_of
from paperpitch.server.store import Connection, Row
from paperpitch.server.store import players as stored
from paperpitch.server.store.access import Database

_PASSWORD_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None is easily misread as another.


class Unclear(Exception):
    """A name that fits nobody, or several. Only the host reads it, so it is not translated."""


async def reset_password(database: Database, who: str) -> str:
    """Gives the new password, and signs the account out everywhere."""
    groups = ("".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(4)) for _ in range(3))
    password = "-".join(groups)
    hashed = await passwords.hashed(password)

    def reset(connection: Connection) -> None:
        player = _named(connection, who)
        if player.kind != "account":
            raise Unclear(f"{who} is a {player.kind}, and has no password")
        stored.change(connection, player.id, password=hashed, wrong_guesses=None)
        stored.close_sessions(connection, player.id, time.time())

    await database.transact(reset)
    return password


async def set_banned(database: Database, who: str, banned: bool) -> None:
    """An account's bots are banned with it."""

    def mark(connection: Connection) -> None:
        player = _named(connection, who)
        bots = [bot.id for bot in stored.bots_of(connection, player.id)]
        for each in (player.id, *bots):
            stored.change(connection, each, banned=banned, revoked_at=time.time())

    await database.transact(mark)


def _named(connection: Connection, who: str) -> Row:
    """`who` is a name, or an id, which is longer than any name."""
    if re.fullmatch("[0-9a-f]{32}", who):
        found = [row] if (row := stored.with_id(connection, who)) else []
    else:
        name = checked_name(who)
        found = list(stored.called(connection, name, handle_of(name)))
    if not found:
        raise Unclear(f"there is no player {quoted(who)}")
    if len(found) > 1:
        choices = "".join(
            f"\n  {row.id}  {row.kind}, since {time.ctime(row.since)}" for row in found
        )
        raise Unclear(
            f"several players are called {who}; give one's id in place of the name:{choices}"
        )
    return found[0]
