"""Going on in another browser, by a code that is short-lived and works once."""

import re
import secrets
import time
from typing import NamedTuple

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.players.accounts import new_session
from paperpitch.server.services.players.guest_merge import GuestMerge
from paperpitch.server.services.players.identities import Identities, key_of
from paperpitch.server.services.tables.cache import ID_LETTERS
from paperpitch.server.store import Connection, Row, players, transfers
from paperpitch.server.store.players import Person
from paperpitch.server.tables.refusal import Refused

MINUTES = 10
# 49 bits, and still few enough to type into an app on the home screen, which can open no link.
_CODE_LENGTH = 10


class Arrival(NamedTuple):
    path: str
    player: str
    token: str | None
    """The browser's new session, unless it stays whose it was."""


class Transfers:
    def __init__(self, core: Core, identities: Identities, guest_merge: GuestMerge) -> None:
        self._database = core.database
        self._identities = identities
        self._guest_merge = guest_merge

    async def issue(self, player: str, session: str, path: str) -> str:
        """A new code, which takes the place of the player's last."""
        code = "".join(secrets.choice(ID_LETTERS) for _ in range(_CODE_LENGTH))

        def store(connection: Connection) -> None:
            now = time.time()
            players.locked(connection, player, now)
            row = {"key": key_of(code), "session": session, "path": path}
            transfers.replace(connection, now, player, until=now + 60 * MINUTES, **row)

        await self._database.transact(store)
        return code

    async def made_by(self, session: str, code: str) -> Row | None:
        """The transfer, for the browser that asked for it and for no other."""
        row = await self._database.read(transfers.live, key_of(_typed(code)), time.time())
        return row if row and row.session == session else None

    async def redeem(self, code: str, here: Person) -> Arrival:
        """Nothing that this browser has ever passes to the code's maker, who may be a stranger."""
        row = await self._database.read(transfers.live, key_of(_typed(code)), time.time())
        maker = row and await self._identities.holder(row.session)
        if not (row and maker) or maker.id != row.player or maker.banned:
            raise _spent()
        if maker.id == here.id:
            return Arrival(row.path, here.id, None)
        if maker.kind != "guest" and here.kind != "guest":
            cause = Message("this browser is signed in to another account, so sign out first")
            raise Refused("signed-in", cause)
        is_somebody = here.kind != "guest" or await self._guest_merge.on_offer(here.id)
        merges = maker.kind == "guest" and is_somebody

        def spend(connection: Connection) -> str | None:
            if not transfers.spend(connection, row.key):
                raise _spent()
            return None if merges else new_session(connection, maker.id)

        token = await self._database.transact(spend)
        if merges:
            await self._guest_merge.bring(maker.id, here.id)
        return Arrival(row.path, here.id if merges else maker.id, token)


def _typed(text: str) -> str:
    """People type a code in capitals or in groups, or paste its whole link."""
    last = text.partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    return re.sub("[^a-z0-9]", "", last.lower())


def _spent() -> Refused:
    cause = Message("this link or code is wrong, used or too old, so make a new one")
    return Refused("no-transfer", cause)
