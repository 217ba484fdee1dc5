"""What every service is built on."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sqlalchemy import Engine

from paperpitch.services.audience import Audience
from paperpitch.services.history import History
from paperpitch.services.news import News
from paperpitch.services.rooms import Rooms
from paperpitch.services.settings import Settings
from paperpitch.services.workers import Workers
from paperpitch.store.access import Database
from paperpitch.store.log import EventLog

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
    from paperpitch.services.redis_news import RedisNews

    return RedisNews(redis)
