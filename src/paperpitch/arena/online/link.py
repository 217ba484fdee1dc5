"""A bot's requests and sockets, and which of their failures are worth another try."""

import json
import random
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import connect

Json = dict[str, Any]

_SILENCE_SECONDS = 25
"""The server speaks on every socket at least every 10 seconds."""
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0
_TRY_AGAIN = (408, 429)
_CLOSE_CODES = range(4400, 4500)
"""A server closes a socket with 4000 plus the status that a request would have had."""


class Refused(Exception):
    """The server said no, and would again."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class Dropped(Exception):
    """The server did not answer, or could not yet."""


class Link:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self._bearer = f"Bearer {token}"
        self._closed = False

    def close(self) -> None:
        """Send nothing more, so that stopping a bot's program is not taken for its crash."""
        self._closed = True

    def text(self, path: str, body: Json | None = None) -> str:
        """A GET, or with a body a POST."""
        if self._closed:
            raise Dropped("the bot is stopping")
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.url + path, data, {"Content-Type": "application/json"})
        request.add_unredirected_header("Authorization", self._bearer)
        with _sorted_out():
            try:
                with urlopen(request, timeout=_SILENCE_SECONDS) as response:
                    return str(response.read().decode(errors="replace"))
            except HTTPError as error:
                with error:
                    raise _failure(error.code, error.read()) from None

    def json(self, path: str, body: Json | None = None) -> Json:
        return _parsed(self.text(path, body))

    def frames(self, path: str) -> Generator[Json, None, None]:
        """What a socket says, for as long as it stays open and keeps speaking."""
        address = "ws" + self.url.removeprefix("http") + path
        headers = {"Authorization": self._bearer}
        with _sorted_out(), connect(address, additional_headers=headers, close_timeout=1) as socket:
            while True:
                if isinstance(frame := socket.recv(_SILENCE_SECONDS), str):
                    yield _parsed(frame)


def _parsed(text: str) -> Json:
    try:
        if isinstance(found := json.loads(text), dict):
            return found
    except ValueError:
        pass
    raise Dropped("the answer is not a paperpitch server's")


def _failure(status: int, body: bytes | bytearray) -> Refused | Dropped:
    try:
        detail = str(json.loads(body)["detail"])
    except (ValueError, TypeError, KeyError):
        detail = f"HTTP status {status}"
    return Dropped(detail) if status >= 500 or status in _TRY_AGAIN else Refused(status, detail)


@contextmanager
def _sorted_out() -> Iterator[None]:
    try:
        yield
    except InvalidStatus as error:
        raise _failure(error.response.status_code, error.response.body) from None
    except ConnectionClosed as error:
        close = error.rcvd
        if close and close.code in _CLOSE_CODES and close.code - 4000 not in _TRY_AGAIN:
            raise Refused(close.code - 4000, close.reason or f"closed with {close.code}") from None
        raise Dropped("the socket closed") from None
    except (OSError, HTTPException, WebSocketException) as error:
        raise Dropped(str(error) or type(error).__name__) from None


def persistently(attempt: Callable[[], None], on_drop: Callable[[Dropped], None]) -> None:
    """Try until an attempt returns or is refused. Pauses grow while attempts fail quickly."""
    pause = _FIRST_PAUSE
    while True:
        began = time.monotonic()
        try:
            return attempt()
        except Dropped as drop:
            on_drop(drop)
        held = time.monotonic() - began > _LONGEST_PAUSE
        pause = _FIRST_PAUSE if held else min(2 * pause, _LONGEST_PAUSE)
        # Bots that were dropped together should not all come back together.
        time.sleep(pause * random.uniform(0.5, 1))
