"""Talk at a table, in text. The players have one room and the spectators another."""

import hashlib
import secrets
import time
import unicodedata
from collections.abc import Mapping
from typing import Any

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import roster
from paperpitch.server.services.players.personal_data import PersonalData
from paperpitch.server.services.runtime.rate_limiter import RateLimiter
from paperpitch.server.services.settings import Settings
from paperpitch.server.store import Connection, chat
from paperpitch.server.store.chat import ChatLine
from paperpitch.server.store.players import Person
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table

LONGEST = 300
LINES_SHOWN = 100
KEPT_SECONDS = 30 * 24 * 3600
TIDY_SECONDS = 3600


class Chat:
    def __init__(self, core: Core, limiter: RateLimiter) -> None:
        self._core = core
        self._limiter = limiter

    async def say(self, table_id: str, player: str, text: str, key: str | None) -> dict[str, Any]:
        settings = self._core.settings
        settings.require("chat")
        text = _checked(text)
        table = await self._core.cache.table(table_id)
        await self._limiter.spend("chat", player)
        mark = f"{table.id} {player} {key or secrets.token_hex()}"
        line_id = hashlib.sha256(mark.encode()).hexdigest()[:24]
        new = ChatLine(line_id, table.id, _room(table, player), player, time.time(), text)
        line = await self._core.database.transact(chat.add, new)
        people = await roster.shown(self._core.database, [player])
        if line is new:
            others, places = _seated(table), [table.id]
            if line.room == "players" and table.rematch:
                # The other player may have gone on to the rematch while the line was on its way.
                places.append(table.rematch)
            if line.room != "players":
                others = (
                    set(filter(None, await self._core.broadcaster.connected(table.id))) - others
                )
            for readers, yours in ((others - {player}, False), ({player}, True)):
                frame = {"type": "said", "line": _line_view(line, table, people, settings, yours)}
                for place in places:
                    self._core.broadcaster.tell(place, frame, list(readers))
        return _line_view(line, table, people, settings, True)

    async def talk(self, table_id: str, player: str) -> dict[str, Any]:
        """The latest lines of the player's room, oldest first.

        What a player said before sitting down follows them into the players' room.
        """
        settings = self._core.settings
        settings.require("chat")
        table = await self._core.cache.table(table_id)
        room = _room(table, player)
        speakers = _seated(table) if room == "players" else {player}
        lines = await self._core.database.read(chat.latest, table.id, room, speakers, LINES_SHOWN)
        people = await roster.shown(self._core.database, {line.player for line in lines})
        shown = [line for line in lines if not people[line.player].banned]
        return {
            "room": room,
            "lines": [
                _line_view(line, table, people, settings, line.player == player) for line in shown
            ],
        }

    async def forget_old(self) -> None:
        await self._core.database.transact(chat.erase_before, time.time() - KEPT_SECONDS)


def _checked(typed: str) -> str:
    text = " ".join(typed.split())
    if not 0 < len(text) <= LONGEST:
        cause = Message("a line of chat has from 1 to {longest} characters", longest=LONGEST)
    elif any(unicodedata.category(sign) in ("Cc", "Cs") for sign in text):
        cause = Message("a line of chat cannot have control characters")
    else:
        return text
    raise Refused("bad-line", cause)


def _seated(table: Table) -> set[str]:
    return {table.host, *table.seats}


def _room(table: Table, player: str) -> str:
    return "players" if player in _seated(table) else "spectators"


def _line_view(
    line: ChatLine, table: Table, people: Mapping[str, Person], settings: Settings, yours: bool
) -> dict[str, Any]:
    held = table.held_by(line.player)
    return {
        "id": line.id,
        "at": line.at,
        "seat": held[0] if held else None,
        "name": people[line.player].name,
        "bot": people[line.player].kind == "bot",
        "mark": roster.mark_of(people[line.player], settings),
        "yours": yours,
        "text": line.text,
    }


def _export(connection: Connection, player: str) -> object:
    lines = chat.said_by(connection, player)
    return [{"table": line.table_id, "at": line.at, "text": line.text} for line in lines]


def _summary(connection: Connection, player: str) -> list[Message]:
    count = chat.count(connection, player)
    return [Message("Lines of chat: {count}", count=count)] if count else []


PERSONAL_DATA = PersonalData("chat", _export, chat.erase, chat.move, _summary)
