"""Notifications: who has subscribed, and the outbox of notices that are due."""

import asyncio
import logging
import time
from importlib import import_module
from typing import TYPE_CHECKING, Any

import orjson

from paperpitch.i18n.catalogue import ENGLISH, languages
from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.notifications import planning, push_services, wording
from paperpitch.server.services.notifications.attention import Attention
from paperpitch.server.services.players import roster
from paperpitch.server.services.players.identities import Identities, key_of
from paperpitch.server.services.players.personal_data import PersonalData
from paperpitch.server.services.runtime.uptime import Uptime
from paperpitch.server.store import Connection, Row
from paperpitch.server.store import notifications as stored
from paperpitch.server.store.access import Unavailable
from paperpitch.server.store.notifications import Notice
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table

if TYPE_CHECKING:
    from paperpitch.server.services.notifications.sending import Sender

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1
_AT_ONCE = 50
_LOOK_AGAIN_SECONDS = 30
_RETRY_SECONDS = (30, 120, 600, 3600)
_LONGEST_RETRY = 6 * 3600
_LIVE_GAME_SECONDS = 1800
_DAYS_SECONDS = 14 * 24 * 3600
_CLOSING_SECONDS = 2


class Notifications:
    def __init__(self, core: Core, uptime: Uptime, identities: Identities) -> None:
        self._core = core
        self._database = core.database
        self._uptime = uptime
        self._identities = identities
        self._sender: Sender | None = None
        self._sending: set[asyncio.Task[None]] = set()
        self.attention = Attention(core.pubsub)

    async def sender(self) -> "Sender":
        self._core.settings.require("notifications")
        if self._sender is None:
            # Its libraries take a third of a second to import, which no move should wait for.
            sending = await asyncio.to_thread(import_module, f"{__name__}.sending")
            key = await self._database.transact(stored.server_key, "vapid", sending.new_private_key)
            self._sender = sending.Sender(key)
        return self._sender

    async def subscribe(
        self, player: str, session: str, language: str, site: str, **target: str
    ) -> None:
        await self.sender()
        from paperpitch.server.services.notifications.sending import Target, encrypted

        if not push_services.is_allowed(target["endpoint"], self._core.settings.push_services):
            cause = Message("this browser's push service is not one that the host allows")
            raise Refused("unknown-push-service", cause)
        try:
            encrypted(Target(**target), b"?")
        except ValueError:
            raise ExplainedError(Message("the subscription's keys are not valid")) from None
        row = {**target, "language": language, "site": site, "since": time.time()}
        await self._database.transact(
            stored.subscribe, key_of(target["endpoint"]), player, session, row
        )

    async def unsubscribe(self, session: str) -> None:
        await self._database.transact(stored.unsubscribe, session)

    async def is_subscribed(self, session: str) -> bool:
        return await self._database.read(stored.is_subscribed, session)

    async def follow(self, old_session: str, **values: str) -> None:
        """A browser's subscription follows its new `player`, `session` or `language`."""
        await self._database.transact(stored.change_subscription, old_session, values)

    async def send_due(self) -> None:
        """Starts the notices that are due. It waits for no push service."""
        await self.sender()
        room = max(0, _AT_ONCE - len(self._sending))
        for notice in await self._database.read(stored.due, time.time(), room):
            await self._attend(notice)

    async def finish(self, seconds: float | None = _CLOSING_SECONDS) -> None:
        """A notice that is on its way is no longer stored, so it is given time to arrive."""
        if self._sending:
            _, unfinished = await asyncio.wait(self._sending, timeout=seconds)
            for task in unfinished:
                task.cancel()

    async def _attend(self, notice: Notice) -> None:
        subscriptions = await self._database.read(stored.subscriptions_of, notice.player)
        wanted = [one for one in subscriptions if notice.subscription in ("", one.id)]
        try:
            table = await self._core.cache.table(notice.table_id) if wanted else None
        except ExplainedError:
            table = None  # Its game is no longer installed.
        wait = await self._wait(notice, table) if table else None

        def take(connection: Connection) -> bool:
            taken = stored.take(connection, notice)
            if taken and wait:
                stored.schedule(connection, notice._replace(due_at=time.time() + wait))
            return taken

        if await self._database.transact(take) and table and wait == 0:
            for subscription in wanted:
                task = asyncio.create_task(self._send_or_log(notice, table, subscription))
                self._sending.add(task)
                task.add_done_callback(self._sending.discard)

    async def _wait(self, notice: Notice, table: Table) -> float | None:
        """The seconds until the notice is to be sent, or None if it is not to be."""
        wait = planning.seconds_until_true(notice, table, await self._uptime.moment())
        if wait != 0:
            return wait
        at_table = notice.player in await self._core.broadcaster.present(table.id)
        if not (at_table or await self.attention.is_looking(notice.player)):
            return 0
        # Any page shows a challenge. One who leaves without having seen their game is told then.
        seen = notice.kind == "challenge" or (at_table and notice.kind != "reminder")
        return None if seen else _LOOK_AGAIN_SECONDS

    async def _send_or_log(self, notice: Notice, table: Table, subscription: Row) -> None:
        try:
            await self._send(notice, table, subscription)
        except Unavailable:
            pass  # Its cause is in the log already.
        except Exception:
            logger.exception("A notice could not be sent.")

    async def _send(self, notice: Notice, table: Table, subscription: Row) -> None:
        from paperpitch.server.services.notifications.sending import Target

        holder = await self._identities.holder(subscription.session)
        allowed = push_services.is_allowed(subscription.endpoint, self._core.settings.push_services)
        if holder is None or holder.id != notice.player or not allowed:
            return await self._database.transact(stored.drop, subscription.id)
        target = Target(subscription.endpoint, subscription.p256dh, subscription.auth)
        payload = orjson.dumps(await self._content(notice, table, subscription.language))
        seconds = _DAYS_SECONDS if table.slow or table.invited else _LIVE_GAME_SECONDS
        sender = await self.sender()
        answer = await sender.send(target, payload, subscription.site, table.id, seconds)
        if answer.verdict == "gone":
            await self._database.transact(stored.drop, subscription.id)
        elif answer.verdict == "again" and notice.tries < len(_RETRY_SECONDS):
            wait = min(max(answer.wait, _RETRY_SECONDS[notice.tries]), _LONGEST_RETRY)
            again = notice._replace(
                subscription=subscription.id, due_at=time.time() + wait, tries=notice.tries + 1
            )
            await self._database.transact(stored.schedule, again)
        return None

    async def _content(self, notice: Notice, table: Table, code: str) -> dict[str, Any]:
        other = wording.other_player(notice, table)
        names = {} if table.terms.event else await roster.names_for_records(self._core, [other])
        known = await asyncio.to_thread(languages)
        gettext = known.get(code, known[ENGLISH]).translations.gettext
        title, body = wording.title_and_body(notice, table, names.get(other))
        return {
            "title": title.translated(gettext),
            "body": body.translated(gettext),
            "url": f"/t/{table.id}",
        }


def _export(connection: Connection, player: str) -> list[dict[str, str]]:
    return [
        {"service": push_services.origin_of(one.endpoint), "language": one.language}
        for one in stored.subscriptions_of(connection, player)
    ]


PERSONAL_DATA = PersonalData("notifications", _export, stored.erase)
