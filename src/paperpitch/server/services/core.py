"""What every service is built on."""

from paperpitch.server.services.runtime.pubsub import PubSub
from paperpitch.server.services.runtime.workers import Workers
from paperpitch.server.services.settings import Settings
from paperpitch.server.services.tables.broadcaster import Broadcaster
from paperpitch.server.services.tables.cache import TableCache
from paperpitch.server.services.tables.history import History
from paperpitch.server.store import Engine
from paperpitch.server.store.access import Database
from paperpitch.server.store.log import EventLog

_LEASE_SECONDS = 5


class Core:
    def __init__(self, engine: Engine, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(engine)
        self.log = EventLog(self.database, _LEASE_SECONDS if settings.redis else 0)
        self.pubsub = _pubsub(settings.redis)
        self.workers = Workers()
        self.cache = TableCache(self.log)
        self.history = History(self.cache, self.workers)
        self.broadcaster = Broadcaster(self.cache, self.history, self.workers, self.pubsub)


def _pubsub(redis: str | None) -> PubSub:
    if redis is None:
        return PubSub()
    # Only the `cluster` extra has its client.
    from paperpitch.server.services.runtime.redis_pubsub import RedisPubSub

    return RedisPubSub(redis)
