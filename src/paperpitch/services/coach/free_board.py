"""A board with no table: the page keeps the moves, and asks what they come to."""

import secrets

from paperpitch.bots.contract import Level
from paperpitch.coaching import position as positions
from paperpitch.coaching.position import Position
from paperpitch.rules import game_named
from paperpitch.rules.contract import View
from paperpitch.services import jobs
from paperpitch.services.core import Core

_TEACHING_LEVELS = ("random", "greedy", 1, 2)
"""Too weak to cheat with, so lessons keep them when analysis is switched off."""


class FreeBoard:
    def __init__(self, core: Core) -> None:
        self._workers = core.workers
        self._settings = core.settings

    async def frame(self, position: Position) -> View:
        game = game_named(position.game)
        return await self._workers.simulate(game, positions.frame, position)

    async def reply(self, position: Position, seat: int, level: Level) -> str:
        if level not in _TEACHING_LEVELS:
            self._settings.require("analysis")
        game = game_named(position.game)
        state = await self._workers.simulate(game, Position.state, position)
        await self._workers.warmed(game.name)
        return await self._workers.thinkers.run(
            jobs.choose, state, seat, level, secrets.randbits(64)
        )
