"""Bot accounts. A person owns each, and its token is its only way in."""

import secrets
import time

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import roster
from paperpitch.server.services.players.accounts import new_session, no_account
from paperpitch.server.services.players.names import Name, handle_of
from paperpitch.server.store import Connection
from paperpitch.server.store import players as stored
from paperpitch.server.store.players import Person
from paperpitch.server.tables.refusal import Refused

MOST_OWNED = 5


class Bots:
    def __init__(self, core: Core) -> None:
        self._settings = core.settings
        self._database = core.database

    async def of(self, owner: str) -> list[Person]:
        return await self._database.read(stored.bots_of, owner)

    async def owned(self, owner: str, name: Name) -> Person:
        row = await self._database.read(stored.with_handle, handle_of(name))
        if row is None or row.owner != owner:
            raise Refused("no-player", Message("you have no bot of that name"))
        return Person.of(row)

    async def make(self, owner: str, name: Name) -> str:
        """Gives the bot's token, of which only the hash is kept."""
        self._settings.require("accounts")

        def make(connection: Connection) -> str:
            now, bot = time.time(), secrets.token_hex(16)
            if stored.locked(connection, owner, now).kind != "account":
                raise no_account()
            if len(stored.bots_of(connection, owner)) >= MOST_OWNED:
                cause = Message("you have too many bots (the limit is {most})", most=MOST_OWNED)
                raise Refused("limit", cause)
            stored.add_bot(connection, bot, owner, now)
            roster.reserve(connection, bot, name)
            return new_session(connection, bot)

        return await self._database.transact(make)

    async def replace_token(self, owner: str, name: Name) -> str:
        self._settings.require("accounts")
        bot = await self.owned(owner, name)

        def replace(connection: Connection) -> str:
            stored.close_sessions(connection, bot.id, time.time())
            return new_session(connection, bot.id)

        return await self._database.transact(replace)
