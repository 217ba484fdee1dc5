"""A bot at one table. Its player outlives any number of dropped connections."""

import math
import random
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress

from paperpitch import records
from paperpitch.arena.contract import Fault, Player, Question, Side, judged
from paperpitch.arena.online.link import Json, Link, Refused, persistently
from paperpitch.rules.contract import State
from paperpitch.rules.errors import InvalidOptions

SideFor = Callable[[State], Side]
"""The bot for a game that starts so. It raises `InvalidOptions` if it cannot play that game."""

_REMATCH_SECONDS = 120
"""How long it stays after the game, in case the other side wants another."""
_ARRIVAL_SECONDS = 120
"""How long it waits for an opponent who has not come to the table, and whose clock so stands."""
_MOVED_ON = 409
"""The table is no longer where the request supposed, and an event will say where it is."""


class Seat:
    def __init__(
        self,
        link: Link,
        table: str,
        side_for: SideFor,
        say: Callable[[str], None],
        has_room: Callable[[], bool] = lambda: True,
        in_ladder: bool = False,
    ) -> None:
        """`has_room` says whether the bot may begin one more game."""
        self._link, self._side_for, self._say, self._has_room = link, side_for, say, has_room
        self.in_ladder = in_ladder
        self._path = f"/api/tables/{table}"
        self._player: Player | None = None
        self._answer: Json = {"number": -1}
        """The latest move. It is sent again after a drop, and never asked for twice."""
        self._acknowledged = -1
        self._fault: str | None = None
        self._sat_at = time.monotonic()
        self._leaves_at = math.inf

    @property
    def playing(self) -> bool:
        return self._leaves_at == math.inf

    def play(self) -> None:
        try:
            persistently(self._attend, lambda drop: None)
        except (Refused, records.BadRecord) as refusal:
            self._say(f"left the table: {refusal}")
        finally:
            self._dismiss_player()

    def _attend(self) -> None:
        if time.monotonic() > self._leaves_at:
            return
        table = self._link.json(self._path)
        if self._is_done_after(table):
            return
        with closing(self._link.frames(f"{self._path}/socket?after={table['seq']}")) as frames:
            for frame in frames:
                if frame["type"] == "heartbeat":
                    self._end_if_deserted(table, frame["now"])
                elif frame["type"] == "event" and self._is_done_after(table := frame["table"]):
                    return
                if time.monotonic() > self._leaves_at:
                    return

    def _is_done_after(self, table: Json) -> bool:
        if table["status"] == "over":
            return self._after_the_game(table)
        if table["seat"] in table["to_move"] and table["next_number"] > self._acknowledged:
            self._move(table["seat"], table["next_number"])
        return False

    def _end_if_deserted(self, table: Json, now: float) -> None:
        """Or a challenger who has walked away would keep the bot from everyone else."""
        if table["status"] != "playing" or table["seat"] is None:
            return
        clocks, other = table["clocks"], 1 - table["seat"]
        if clocks and clocks["running"] == [other]:
            if now > clocks["since"] + clocks["left"][other]:
                self._post("claim", {})
        elif other not in table["arrived"] and time.monotonic() > self._sat_at + _ARRIVAL_SECONDS:
            self._post("abort", {})

    def _move(self, seat: int, number: int) -> None:
        if self._answer["number"] != number and not self._fault:
            record = self._record()
            if record.outcome or seat not in record.final.to_move:
                return
            try:
                self._answer = {"move": self._think(record, seat), "number": number}
            except (Fault, InvalidOptions) as error:
                self._fault = error.detail if isinstance(error, Fault) else str(error)
                self._say(f"resigning, because {self._fault}")
        self._post(*(("resign", {}) if self._fault else ("moves", self._answer)))
        self._acknowledged = number

    def _think(self, record: records.Record, seat: int) -> str:
        if self._player is None:
            side = self._side_for(record.start)
            self._player = side.player(record.game, random.getrandbits(63))
        turn = self._player.answer(Question(record.final, seat, record.moves, record.position)).turn
        judged(record.final, turn, seat)
        return turn

    def _after_the_game(self, table: Json) -> bool:
        seat, outcome = table["seat"], table["outcome"]
        if self.playing:
            if self._player:
                self._player.finish(self._record(), seat)
            self._dismiss_player()
            result = {seat: "won", None: "no winner"}.get(outcome["winner"], "lost")
            self._say(f"{result} ({outcome['reason']})")
            self._leaves_at = time.monotonic() + _REMATCH_SECONDS
        if self.in_ladder:
            return True
        offered = table["offers"].get("rematch") not in (None, seat)
        if offered and not table["rematch"]:
            self._answer_rematch()
        return bool(table["rematch"])

    def _answer_rematch(self) -> None:
        """An offer that it cannot take is declined, so that the other side does not wait."""
        if self._has_room():
            with suppress(Refused):
                self._link.json(f"{self._path}/rematch", {"accept": True})
                return
        with suppress(Refused):
            self._post("decline", {"offer": "rematch"})

    def _record(self) -> records.Record:
        return records.read(self._link.text(f"{self._path}/record"))[0]

    def _post(self, command: str, body: Json) -> None:
        try:
            self._link.json(f"{self._path}/{command}", body)
        except Refused as refusal:
            if refusal.status != _MOVED_ON:
                raise

    def _dismiss_player(self) -> None:
        player, self._player = self._player, None
        if player:
            player.close()
            if player.transcript:
                sys.stderr.write(player.transcript.errors.decode(errors="replace"))
