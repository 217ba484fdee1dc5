"""A board with no table: the page keeps the moves, and asks what they come to."""

import secrets

from paperpitch.bots.contract import Level
from paperpitch.coaching import lines, position
from paperpitch.coaching.position import Position
from paperpitch.rules.contract import View
from paperpitch.services.coach.backroom import Backroom
from paperpitch.services.settings import Settings

_TEACHING_LEVELS = ("random", "greedy", 1, 2)
"""Too weak to cheat with, so lessons keep them when analysis is switched off."""


class FreeBoard:
    def __init__(self, backroom: Backroom, settings: Settings) -> None:
        self._backroom = backroom
        self._settings = settings

    async def frame(self, shown: Position) -> View:
        return await self._backroom.replay(shown.game, len(shown.moves), position.frame, shown)

    async def reply(self, shown: Position, seat: int, level: Level) -> str:
        if level not in _TEACHING_LEVELS:
            self._settings.require("analysis")
        seed = secrets.randbits(64)
        return await self._backroom.search(shown.game, position.reply, shown, seat, level, seed)

    async def best_lines(self, shown: Position, deep: bool) -> list[View]:
        self._settings.require("analysis")
        return await self._backroom.search(shown.game, lines.best_lines, shown, deep)

    async def turn_ends(self, shown: Position) -> list[View]:
        self._settings.require("analysis")
        return await self._backroom.replay(shown.game, len(shown.moves), lines.turn_ends, shown)
