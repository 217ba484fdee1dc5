"""Pub-sub through Redis. While Redis is down, each process carries on by itself."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections import deque
from collections.abc import Sequence

from redis.asyncio import Redis
from redis.asyncio.client import Pipeline
from redis.asyncio.client import PubSub as Subscription
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from paperpitch.server.services.runtime.cancelling import run_together
from paperpitch.server.services.runtime.pubsub import PubSub

logger = logging.getLogger(__name__)

_PREFIX = "paperpitch:"
_SERVERS = f"{_PREFIX}servers"
"""The live processes, each scored by when it is to be given up for dead."""

_ANSWER_SECONDS = 2
_RETRY_SECONDS = 0.5
_HEARTBEAT_SECONDS = 2
_LIFE_SECONDS = 7
_PRESENCE_SECONDS = 3600
_MESSAGES_KEPT = 20_000

_FAILURES = (RedisError, OSError)


class RedisPubSub(PubSub):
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
        self._presence: dict[str, bytes] = {}
        self._outbox: deque[tuple[str, bytes]] = deque(maxlen=_MESSAGES_KEPT)
        self._changed_channels: set[str] = set()
        self._changed_keys: set[str] = set()
        self._woken = asyncio.Event()
        self._complained = False
        self.broken = True

    async def run(self) -> None:
        async with self._redis:
            while True:
                try:
                    await self._stay_connected()
                except _FAILURES as failure:
                    if not self._complained:
                        logger.warning(
                            "Redis cannot be reached (%s). Games go on, through the database.",
                            failure,
                        )
                except Exception:
                    logger.exception("A message from Redis could not be handled.")
                self._complained = self.broken = True
                await asyncio.sleep(_RETRY_SECONDS)

    def tell_others(self, channel: str, message: bytes) -> None:
        if not self._complained:
            self._outbox.append((channel, message))
            self._woken.set()

    def set_presence(self, key: str, value: bytes | None) -> None:
        if value is None:
            self._presence.pop(key, None)
        else:
            self._presence[key] = value
        self._changed_keys.add(key)
        self._woken.set()

    async def presence(self, keys: Sequence[str]) -> list[list[bytes]] | None:
        if self.broken:
            return None
        batch = self._redis.pipeline(transaction=False)
        batch.zrangebyscore(_SERVERS, time.time(), "+inf")
        for key in keys:
            batch.hgetall(_PREFIX + key)
        try:
            live, *found = await batch.execute()
        except _FAILURES:
            return None
        others = set(live) - {self._name}
        return [[values[name] for name in others & values.keys()] for values in found]

    async def count(self, key: str, seconds: float) -> int:
        own = await super().count(key, seconds)
        if not self.broken:
            batch = self._redis.pipeline()
            batch.set(_PREFIX + key, 0, px=round(seconds * 1000), nx=True)
            batch.incr(_PREFIX + key)
            with contextlib.suppress(*_FAILURES):
                return max(own, int((await batch.execute())[1]))
        return own

    def _listeners_changed(self, channel: str) -> None:
        self._changed_channels.add(channel)
        self._woken.set()

    async def _stay_connected(self) -> None:
        # Redis may have forgotten everything, and the others look again when they see a new name.
        self._name = secrets.token_hex(6).encode()
        self._changed_channels = set(self._listeners)
        self._changed_keys |= self._presence.keys()
        async with self._redis.pubsub() as subscription:
            await subscription.subscribe(self._name)
            await self._flush(subscription)
            await run_together(
                self._listen(subscription), self._flush_when_woken(subscription), self._heartbeat()
            )

    async def _listen(self, subscription: Subscription) -> None:
        """This process's own heartbeat arrives here too, so silence means a dead connection."""
        while heard := await subscription.get_message(timeout=_LIFE_SECONDS):
            channel = heard["channel"].decode().removeprefix(_PREFIX)
            if heard["type"] == "subscribe":
                self._report_gap(channel)
            elif heard["type"] == "message" and not heard["data"].startswith(self._name):
                self._deliver(channel, heard["data"][len(self._name) :])
        raise TimeoutError("it has fallen silent")

    async def _flush_when_woken(self, subscription: Subscription) -> None:
        while await self._woken.wait():
            self._woken.clear()
            await self._flush(subscription)

    async def _flush(self, subscription: Subscription) -> None:
        changed, self._changed_channels = self._changed_channels, set()
        wanted = {channel for channel in changed if channel in self._listeners}
        if wanted:
            await subscription.subscribe(*(_PREFIX + channel for channel in wanted))
        if changed - wanted:
            await subscription.unsubscribe(*(_PREFIX + channel for channel in changed - wanted))
        batch = self._redis.pipeline(transaction=False)
        # Presence goes first, since a message may say that it has changed.
        while self._changed_keys:
            self._store_presence(batch, self._changed_keys.pop())
        while self._outbox:
            channel, message = self._outbox.popleft()
            batch.publish(_PREFIX + channel, self._name + message)
        await batch.execute()

    def _store_presence(self, batch: Pipeline, key: str) -> None:
        if key in self._presence:
            batch.hset(_PREFIX + key, self._name, self._presence[key])
            batch.expire(_PREFIX + key, _PRESENCE_SECONDS)
        else:
            batch.hdel(_PREFIX + key, self._name)

    async def _heartbeat(self) -> None:
        known: set[bytes] = set()
        stored_at = time.monotonic()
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
                # A process that has died loses its presence, and may have left messages unsent.
                known = live
                for channel in list(self._listeners):
                    self._report_gap(channel)
            if time.monotonic() - stored_at > _PRESENCE_SECONDS / 2:
                stored_at = time.monotonic()
                self._changed_keys |= self._presence.keys()
                self._woken.set()
            await asyncio.sleep(_HEARTBEAT_SECONDS)

    def _report_gap(self, channel: str) -> None:
        for missed in list(self._listeners.get(channel, {}).values()):
            if missed:
                missed()
