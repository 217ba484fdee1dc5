"""Who has a page of the arcade in sight, on any process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from paperpitch.server.services.runtime.pubsub import PubSub


class Attention:
    def __init__(self, pubsub: PubSub) -> None:
        self._pubsub = pubsub
        self._in_sight: dict[str, set[object]] = {}

    @contextmanager
    def page(self, player: str) -> Iterator[Callable[[bool], None]]:
        """Lasts as long as a page's socket. Gives a function to say whether it is in sight."""
        page = object()

        def report(in_sight: bool) -> None:
            before = self._in_sight.pop(player, set())
            after = before | {page} if in_sight else before - {page}
            if after:
                self._in_sight[player] = after
            if bool(after) != bool(before):
                self._pubsub.set_presence(f"looking:{player}", b"1" if after else None)

        try:
            yield report
        finally:
            report(False)

    async def is_looking(self, player: str) -> bool:
        if player in self._in_sight:
            return True
        return any(await self._pubsub.presence([f"looking:{player}"]) or ())
