"""A bot in the lobby. The server lists its running games, and each gets a thread."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from urllib.parse import urlencode

from paperpitch.arena.online.link import Dropped, Json, Link, persistently
from paperpitch.arena.online.seat import Seat, SideFor


class Lobby:
    def __init__(
        self,
        link: Link,
        games: Sequence[str],
        tables: int,
        side_for: SideFor,
        say: Callable[[str], None],
        ladder: bool = False,
    ) -> None:
        self._link, self._games, self._side_for, self._say = link, games, side_for, say
        self._query = urlencode(
            {"game": games, "tables": tables, "ladder": str(ladder).lower()}, doseq=True
        )
        self._place = "the lobby and the ladder" if ladder else "the lobby"
        self._tables = tables
        self._seats: dict[str, tuple[Seat, threading.Thread]] = {}
        self._connected: bool | None = None

    def stay(self) -> None:
        """Until the server refuses the bot, or the process ends."""
        persistently(self._listen, self._dropped)

    def _listen(self) -> None:
        name = self._link.json("/api/me").get("name")
        with closing(self._link.frames(f"/api/bot/socket?{self._query}")) as frames:
            for frame in frames:
                if not self._connected:
                    self._say(f"{name} is in {self._place} for {', '.join(self._games)}.")
                self._connected = True
                if frame["type"] == "tables":
                    self._sit_at(frame["tables"])

    def _dropped(self, drop: Dropped) -> None:
        if self._connected is not False:
            self._say(f"No connection to {self._link.url} ({drop}). Trying again.")
        self._connected = False

    def _sit_at(self, tables: list[Json]) -> None:
        self._seats = {table: sat for table, sat in self._seats.items() if sat[1].is_alive()}
        for table in tables:
            if table["id"] not in self._seats:
                self._sit(table["id"], table["game"], table.get("ladder", False))

    def _sit(self, table: str, game: str, in_ladder: bool) -> None:
        def say(news: str) -> None:
            self._say(f"{self._link.url}/t/{table}: {news}")

        say(f"playing {game} in the ladder" if in_ladder else f"playing {game}")
        seat = Seat(self._link, table, self._side_for, say, self._has_room, in_ladder)
        thread = threading.Thread(target=seat.play, daemon=True)
        self._seats[table] = seat, thread
        thread.start()

    def _has_room(self) -> bool:
        seats = list(self._seats.values())
        return (
            sum(seat.playing and not seat.in_ladder and thread.is_alive() for seat, thread in seats)
            < self._tables
        )
