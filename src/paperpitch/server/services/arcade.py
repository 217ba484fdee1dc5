"""The services of one server process. Every subscription between them is made here."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from functools import partial

from paperpitch.server.services import chat, notifications
from paperpitch.server.services.analysis import Analysis
from paperpitch.server.services.analysis import personal_data as analysis_data
from paperpitch.server.services.core import Core
from paperpitch.server.services.notifications import planning
from paperpitch.server.services.players import (
    Players,
    bookkeeping,
    challenges,
    identities,
    ladder,
    lobby,
    online_bots,
    pairing,
    summons,
)
from paperpitch.server.services.runtime import uptime
from paperpitch.server.services.runtime.cancelling import cancel_and_wait
from paperpitch.server.services.runtime.limits import LIMITS
from paperpitch.server.services.runtime.rate_limiter import STALL_CHECK_SECONDS, RateLimiter
from paperpitch.server.services.runtime.tasks import PeriodicTask
from paperpitch.server.services.runtime.workers import REVIEWERS
from paperpitch.server.services.settings import Settings
from paperpitch.server.services.tables.broadcaster import HEARTBEAT_SECONDS, ROUNDS
from paperpitch.server.services.tables.computers import Computers
from paperpitch.server.services.tables.play import Play
from paperpitch.server.services.tables.rematch import RematchOffers
from paperpitch.server.services.tournaments import Tournaments, scheduler
from paperpitch.server.services.tournaments import personal_data as tournament_data
from paperpitch.server.services.voice import Voice
from paperpitch.server.store import Engine

_SWEEP_SECONDS = 2
_REVIEW_SECONDS = 0.1
_PERSONAL_DATA = tuple(
    service.PERSONAL_DATA
    for service in (chat, analysis_data, tournament_data, challenges, notifications)
)


class Arcade(Core):
    def __init__(self, engine: Engine, settings: Settings | None = None) -> None:
        super().__init__(engine, settings or Settings())
        self.limiter = RateLimiter(self.settings, self.pubsub)
        self.play = Play(self)
        self.computers = Computers(self.cache, self.play, self.workers)
        self.rematch_offers = RematchOffers(self.cache)
        self.players = Players(self, self.play, self.limiter, _PERSONAL_DATA)
        self.chat = chat.Chat(self, self.limiter)
        self.voice = Voice(self, self.limiter)
        self.analysis = Analysis(self)
        self.tournaments = Tournaments(self, self.play, self.players, self.limiter)
        self.notifications = notifications.Notifications(
            self, self.play.uptime, self.players.identities
        )
        self._subscribe()
        self.periodic_tasks = self._periodic_tasks()

    def _subscribe(self) -> None:
        """What follows an event at a table, such as a move, in the order in which it happens."""
        # In the event's own transaction. If one of these raises, the event is rolled back.
        self.log.hooks = [
            partial(bookkeeping.hook, self.settings),  # Stakes, ratings, each player's games.
            bookkeeping.slow_hook,  # Whose move a game over days waits for.
            challenges.hook,  # Who is challenged, unless they have blocked the sender.
            pairing.hook,  # A game that begins ends its players' searches.
            online_bots.hook,  # A bot gets no more tables than it has offered.
            ladder.hook,  # A ladder game that ends frees its place.
        ]
        if self.settings.allows("notifications"):
            self.log.hooks.append(planning.hook)  # The notices that the event calls for.
        # Once the event is on disk, in every process that has the table in memory.
        self.cache.observers = [self.broadcaster.broadcast]
        # Then only in the process that wrote it.
        self.cache.written = [
            *([self.broadcaster.tell_other_processes] if self.pubsub.shared else []),
            self.players.online_bots.tell_bots,
            self.players.ladder.call_if_over,
            self.players.summons.announce,
            self.computers.think_if_due,
        ]
        # When a seated player's last socket at a table closes.
        self.broadcaster.on_leaving = [self.rematch_offers.withdraw]

    def _periodic_tasks(self) -> list[PeriodicTask]:
        players = self.players
        tasks = [
            PeriodicTask(uptime.BEAT_SECONDS, self.play.uptime.beat),
            PeriodicTask(_SWEEP_SECONDS, self._sweep),
            PeriodicTask(HEARTBEAT_SECONDS / ROUNDS, self.broadcaster.beat),
            PeriodicTask(STALL_CHECK_SECONDS, self.limiter.drop_stalled),
            PeriodicTask(LIMITS["requests"].seconds, self.limiter.forget_requests),
            PeriodicTask(identities.WATCH_SECONDS, players.identities.notice_revoked),
            PeriodicTask(identities.WATCH_SECONDS, players.deletion.call_off_banned),
            PeriodicTask(lobby.FRESH_SECONDS, players.lobby.forget),
            PeriodicTask(pairing.KEPT_SECONDS, players.pairing.forget_lapsed),
            PeriodicTask(ladder.PAUSE_SECONDS, players.ladder.work),
            PeriodicTask(summons.SWEEP_SECONDS, players.summons.sweep),
            PeriodicTask(chat.TIDY_SECONDS, self.chat.forget_old),
            PeriodicTask(scheduler.PAUSE_SECONDS, self.tournaments.scheduler.attend_all),
        ]
        if self.settings.allows("analysis"):
            reviewing = PeriodicTask(_REVIEW_SECONDS, self.analysis.reviews.reviewer.work)
            tasks += [reviewing] * REVIEWERS
        if self.settings.allows("notifications"):
            tasks.append(PeriodicTask(notifications.PAUSE_SECONDS, self.notifications.send_due))
        return tasks

    async def _sweep(self) -> None:
        """Attends to the tables whose `due_at` has passed."""
        self.cache.forget_idle()
        self.pubsub.forget_lapsed()
        for table_id in await self.log.due(time.time()):
            self.play.timekeeper.tasks.start(table_id)
            self.computers.tasks.start(table_id)

    @contextlib.asynccontextmanager
    async def running(self, warm_up: bool) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(task.repeat()) for task in self.periodic_tasks]
        tasks.append(asyncio.create_task(self.pubsub.run()))
        if warm_up:
            tasks.append(asyncio.create_task(self.workers.warm_all()))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self._stop_background_work()
            await cancel_and_wait(tasks)
            await self.notifications.finish()
            await self.log.close()

    def _stop_background_work(self) -> None:
        self.play.timekeeper.tasks.close()
        self.rematch_offers.close()
        self.players.summons.close()
        self.computers.tasks.close()
        self.workers.close()
        self.broadcaster.close()
