"""What every service is built on."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sqlalchemy import Engine

from paperpitch.server.services.runtime.pubsub import News
from paperpitch.server.services.runtime.workers import Workers
from paperpitch.server.services.settings import Settings
from paperpitch.server.services.tables.broadcaster import Audience
from paperpitch.server.services.tables.cache import Rooms
from paperpitch.server.services.tables.history import History
from paperpitch.server.store.access import Database
from paperpitch.server.store.log import EventLog

_LEASE_SECONDS = 5


class Chore(NamedTuple):
    seconds: float
    run: Callable[[], Awaitable[None]]


class Core:
    def __init__(self, engine: Engine, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(engine)
        self.log = EventLog(self.database, _LEASE_SECONDS if settings.redis else 0)
        self.news = _news(settings.redis)
        self.workers = Workers()
        self.rooms = Rooms(self.log)
        self.history = History(self.rooms, self.workers)
        self.audience = Audience(self.rooms, self.history, self.workers, self.news)
        self.starting: list[Callable[[], Awaitable[None]]] = []
        """Each is awaited before the first chore or request."""
        self.chores: list[Chore] = []
        """Every process runs each of these again and again, with that pause between."""
        self.on_due: list[Callable[[str], None]] = []
        """Each is handed the id of every table whose `due_at` has passed."""
        self.closing: list[Callable[[], None]] = []


def _news(redis: str | None) -> News:
    if redis is None:
        return News()
    # Only the `cluster` extra has its client.
    from paperpitch.server.services.runtime.redis_pubsub import RedisNews

    return RedisNews(redis)
