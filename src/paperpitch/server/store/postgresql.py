"""PostgreSQL connections that stop waiting once the watchdog has given their query up."""

from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

from paperpitch.server.store import watchdog

T = TypeVar("T")


def connect(_dialect: object, _record: object, arguments: Any, settings: Any) -> Any:
    """For SQLAlchemy's `do_connect` event."""
    return _Connection.connect(*arguments, **settings)


class _Connection(psycopg.Connection[Any]):
    """A frozen server cannot enforce `statement_timeout`, and its kernel answers keepalives."""

    def wait(self, gen: PQGen[T], *arguments: Any, **settings: Any) -> T:
        try:
            return super().wait(_unless_abandoned(gen), *arguments, **settings)
        except watchdog.NoAnswer:
            self.close()
            raise psycopg.OperationalError("the query was given up") from None


def _unless_abandoned(exchange: PQGen[T]) -> PQGen[T]:
    """While a socket is silent, psycopg resumes the exchange ten times a second with no event."""
    try:
        wanted = next(exchange)
        while (ready := (yield wanted)) or not watchdog.abandoned():
            wanted = exchange.send(ready)
    except StopIteration as end:
        result: T = end.value
        return result
    raise watchdog.NoAnswer
