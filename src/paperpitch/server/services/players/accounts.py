"""Adding a password to a guest's name, and signing in and out."""

import time

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import chips, passwords, roster
from paperpitch.server.services.players.guesses import Guesses
from paperpitch.server.services.players.identities import key_of, new_token
from paperpitch.server.services.players.names import Name, handle_of
from paperpitch.server.services.runtime.rate_limiter import RateLimiter
from paperpitch.server.store import Connection, Row
from paperpitch.server.store import players as stored
from paperpitch.server.store.players import Person
from paperpitch.server.tables.refusal import Forbidden, Refused


class Accounts:
    """Whatever opens a session gives its token."""

    def __init__(self, core: Core, limiter: RateLimiter) -> None:
        self._settings = core.settings
        self._database = core.database
        self._guesses = Guesses(core.database, limiter)

    async def sign_up(self, player: str, name: Name, password: str) -> str:
        """The guest becomes the account, and so keeps their games."""
        self._settings.require("accounts")
        hashed = await passwords.hashed(password)

        def sign_up(connection: Connection) -> str:
            now = time.time()
            if stored.locked(connection, player, now).kind != "guest":
                raise Refused("signed-in", Message("you have an account already"))
            roster.reserve(connection, player, name)
            stored.change(connection, player, kind="account", password=hashed)
            # The guest may have gone on in a borrowed browser, which must not get the account.
            stored.close_sessions(connection, player, now)
            chips.open_purse(connection, player, now)
            return new_session(connection, player)

        return await self._database.transact(sign_up)

    async def sign_in(self, name: Name, password: str) -> tuple[Person, str]:
        self._settings.require("accounts")
        account = await self._database.read(stored.with_handle, handle_of(name))
        if account is None or account.kind != "account":
            # Names are public, so this tells nobody anything new.
            raise Forbidden("no-player", Message("there is no account of that name"))
        await self._check(account, password)

        def sign_in(connection: Connection) -> str:
            _lock_unchanged(connection, account)
            return new_session(connection, account.id)

        return Person.of(account), await self._database.transact(sign_in)

    async def sign_out(self, player: str, key: str) -> None:
        await self._database.transact(stored.close_sessions, player, time.time(), key)

    async def change_password(self, player: str, old: str, new: str) -> str:
        """Signs every other browser out."""
        self._settings.require("accounts")
        account = await self.proven(player, old)
        hashed = await passwords.hashed(new)

        def change(connection: Connection) -> str:
            _lock_unchanged(connection, account)
            stored.change(connection, player, password=hashed)
            stored.close_sessions(connection, player, time.time())
            return new_session(connection, player)

        return await self._database.transact(change)

    async def proven(self, player: str, password: str) -> Row:
        """The player's row, if this is their password."""
        account = await self._database.read(stored.with_id, player)
        if account is None or account.kind != "account":
            raise no_account()
        await self._check(account, password)
        return account

    async def _check(self, account: Row, password: str) -> None:
        if not await self._guesses.is_right(account, password):
            raise _wrong_password()


def new_session(connection: Connection, player: str) -> str:
    token = new_token()
    stored.open_session(connection, player, key_of(token), time.time())
    return token


def no_account() -> Refused:
    return Refused("needs-account", Message("that needs an account, so sign in first"))


def _lock_unchanged(connection: Connection, account: Row) -> None:
    """The host may have reset the password while the old one was being checked."""
    if stored.locked(connection, account.id, time.time()).password != account.password:
        raise _wrong_password()


def _wrong_password() -> Refused:
    return Refused("wrong-password", Message("that password is wrong"))
