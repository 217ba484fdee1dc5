"""News between processes, through Redis. Without Redis, each process carries on by itself."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections import deque
from collections.abc import Sequence

from redis.asyncio import Redis
from redis.asyncio.client import Pipeline, PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from paperpitch.server.services.runtime.cancelling import run_together
from paperpitch.server.services.runtime.pubsub import News

logger = logging.getLogger(__name__)

_PREFIX = "paperpitch:"
_SERVERS = f"{_PREFIX}servers"
"""The live processes, each scored by when it is to be given up for dead."""

_ANSWER_SECONDS = 2
_RETRY_SECONDS = 0.5
_BEACON_SECONDS = 2
_LIFE_SECONDS = 7
_NOTICE_SECONDS = 3600
_MESSAGES_KEPT = 20_000

_FAILURES = (RedisError, OSError)


class RedisNews(News):
    shared = True

    def __init__(self, url: str) -> None:
        super().__init__()
        self._redis = Redis.from_url(
            url,
            socket_timeout=_ANSWER_SECONDS,
            socket_connect_timeout=_ANSWER_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self._name = b""
        self._notices: dict[str, bytes] = {}
        self._outbox: deque[tuple[str, bytes]] = deque(maxlen=_MESSAGES_KEPT)
        self._retuned: set[str] = set()
        self._reposted: set[str] = set()
        self._woken = asyncio.Event()
        self._complained = False
        self.broken = True

    async def run(self) -> None:
        async with self._redis:
            while True:
                try:
                    await self._keep_in_touch()
                except _FAILURES as failure:
                    if not self._complained:
                        logger.warning(
                            "Redis cannot be reached (%s). Games go on, through the database.",
                            failure,
                        )
                except Exception:
                    logger.exception("News from Redis could not be taken in.")
                self._complained = self.broken = True
                await asyncio.sleep(_RETRY_SECONDS)

    def tell_others(self, channel: str, message: bytes) -> None:
        if not self._complained:
            self._outbox.append((channel, message))
            self._woken.set()

    def post(self, board: str, notice: bytes | None) -> None:
        if notice is None:
            self._notices.pop(board, None)
        else:
            self._notices[board] = notice
        self._reposted.add(board)
        self._woken.set()

    async def posted(self, boards: Sequence[str]) -> list[list[bytes]] | None:
        if self.broken:
            return None
        batch = self._redis.pipeline(transaction=False)
        batch.zrangebyscore(_SERVERS, time.time(), "+inf")
        for board in boards:
            batch.hgetall(_PREFIX + board)
        try:
            live, *found = await batch.execute()
        except _FAILURES:
            return None
        others = set(live) - {self._name}
        return [[notices[name] for name in others & notices.keys()] for notices in found]

    async def count(self, key: str, seconds: float) -> int:
        own = await super().count(key, seconds)
        if not self.broken:
            batch = self._redis.pipeline()
            batch.set(_PREFIX + key, 0, px=round(seconds * 1000), nx=True)
            batch.incr(_PREFIX + key)
            with contextlib.suppress(*_FAILURES):
                return max(own, int((await batch.execute())[1]))
        return own

    def _retune(self, channel: str) -> None:
        self._retuned.add(channel)
        self._woken.set()

    async def _keep_in_touch(self) -> None:
        # Redis may have forgotten everything, and the others look again when they see a new name.
        self._name = secrets.token_hex(6).encode()
        self._retuned = set(self._listeners)
        self._reposted |= self._notices.keys()
        async with self._redis.pubsub() as pubsub:
            await pubsub.subscribe(self._name)
            await self._say(pubsub)
            await run_together(self._listen(pubsub), self._speak(pubsub), self._beacon())

    async def _listen(self, pubsub: PubSub) -> None:
        """This process's own beacon comes here too, so silence means a dead line."""
        while heard := await pubsub.get_message(timeout=_LIFE_SECONDS):
            channel = heard["channel"].decode().removeprefix(_PREFIX)
            if heard["type"] == "subscribe":
                self._own_up(channel)
            elif heard["type"] == "message" and not heard["data"].startswith(self._name):
                self._deliver(channel, heard["data"][len(self._name) :])
        raise TimeoutError("it has fallen silent")

    async def _speak(self, pubsub: PubSub) -> None:
        while await self._woken.wait():
            self._woken.clear()
            await self._say(pubsub)

    async def _say(self, pubsub: PubSub) -> None:
        retuned, self._retuned = self._retuned, set()
        wanted = {channel for channel in retuned if channel in self._listeners}
        if wanted:
            await pubsub.subscribe(*(_PREFIX + channel for channel in wanted))
        if retuned - wanted:
            await pubsub.unsubscribe(*(_PREFIX + channel for channel in retuned - wanted))
        batch = self._redis.pipeline(transaction=False)
        # Notices go first, since a message may say that there is a new one to read.
        while self._reposted:
            self._pin(batch, self._reposted.pop())
        while self._outbox:
            channel, message = self._outbox.popleft()
            batch.publish(_PREFIX + channel, self._name + message)
        await batch.execute()

    def _pin(self, batch: Pipeline, board: str) -> None:
        if board in self._notices:
            batch.hset(_PREFIX + board, self._name, self._notices[board])
            batch.expire(_PREFIX + board, _NOTICE_SECONDS)
        else:
            batch.hdel(_PREFIX + board, self._name)

    async def _beacon(self) -> None:
        known: set[bytes] = set()
        pinned_at = time.monotonic()
        while True:
            now = time.time()
            batch = self._redis.pipeline(transaction=False)
            batch.publish(self._name, self._name)
            batch.zadd(_SERVERS, {self._name: now + _LIFE_SECONDS})
            batch.zremrangebyscore(_SERVERS, 0, now)
            batch.zrange(_SERVERS, 0, -1)
            live = set((await batch.execute())[-1])
            if self._complained:
                logger.info("Redis is back.")
            self._complained = self.broken = False
            if live != known:
                # One that has died took its notices with it, and may have left news untold.
                known = live
                for channel in list(self._listeners):
                    self._own_up(channel)
            if time.monotonic() - pinned_at > _NOTICE_SECONDS / 2:
                pinned_at = time.monotonic()
                self._reposted |= self._notices.keys()
                self._woken.set()
            await asyncio.sleep(_BEACON_SECONDS)

    def _own_up(self, channel: str) -> None:
        for missed in list(self._listeners.get(channel, {}).values()):
            if missed:
                missed()
