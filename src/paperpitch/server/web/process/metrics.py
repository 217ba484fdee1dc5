"""Prometheus metrics, and a line in the log for each request."""

import asyncio
import logging
import time
from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.runtime.tasks import PeriodicTask

logger = logging.getLogger("paperpitch.requests")

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
_NAP_SECONDS = 0.25


class Metrics:
    """Wraps the application."""

    def __init__(self, app: ASGIApp, arcade: Arcade) -> None:
        self._app = app
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._events = self._counter("events", "Events stored, most of which are moves.")
        self._commits = self._histogram("commit_seconds", "Storing one group of events.")
        self._lag = self._histogram("lag_seconds", "How late the event loop runs a timer.")
        self._answers = self._counter("requests", "HTTP requests.", "method", "route", "status")
        self._durations = self._histogram("request_seconds", "Answering an HTTP request.")
        failures = self._counter("database_failures", "Reads and writes that failed for good.")
        arcade.database.on_failure.append(failures.inc)
        arcade.log.on_commit.append(self._committed)
        arcade.periodic_tasks.append(PeriodicTask(0, self._nap))
        self._gauge("tables", "Tables in memory.").set_function(lambda: len(arcade.cache))
        self._gauge("sockets", "Sockets at tables.").set_function(
            lambda: arcade.broadcaster.sockets
        )
        redis = self._gauge("redis_lost", "1 while Redis cannot be reached.")
        redis.set_function(lambda: arcade.pubsub.broken)
        waiting = self._gauge("jobs_waiting", "Jobs that wait for a worker process.", "pool")
        for name, pool in arcade.workers.pools.items():
            waiting.labels(name).set_function(partial(getattr, pool, "waiting"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status = time.perf_counter(), 500

        async def noted(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, noted)
        finally:
            self._answered(scope, status, time.perf_counter() - started)

    def _answered(self, scope: Scope, status: int, seconds: float) -> None:
        # The path itself is never kept: a table's id is its invitation.
        route = getattr(scope.get("route"), "path", "other")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        self._answers.labels(method, route, status).inc()
        self._durations.observe(seconds)
        fields = {"method": method, "route": route, "status": status, "seconds": round(seconds, 4)}
        logger.info("request", extra={"fields": fields})

    def _committed(self, events: int, seconds: float) -> None:
        self._events.inc(events)
        self._commits.observe(seconds)

    async def _nap(self) -> None:
        started = time.monotonic()
        await asyncio.sleep(_NAP_SECONDS)
        self._lag.observe(max(0, time.monotonic() - started - _NAP_SECONDS))

    def _counter(self, name: str, text: str, *labels: str) -> Counter:
        return Counter(name, text, labels, "paperpitch", registry=self.registry)

    def _gauge(self, name: str, text: str, *labels: str) -> Gauge:
        return Gauge(name, text, labels, "paperpitch", registry=self.registry)

    def _histogram(self, name: str, text: str) -> Histogram:
        return Histogram(name, text, (), "paperpitch", registry=self.registry, buckets=_SECONDS)
