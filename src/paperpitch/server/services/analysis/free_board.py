"""A board with no table: the page keeps the moves, and asks what they come to."""

import secrets

from paperpitch.analysis import lines, position
from paperpitch.analysis.position import Position
from paperpitch.bots.contract import Level
from paperpitch.rules import game_named
from paperpitch.rules.contract import View
from paperpitch.server.services.analysis.fair_play import check_player
from paperpitch.server.services.analysis.jobs import AnalysisJobs
from paperpitch.server.services.core import Core


class FreeBoard:
    def __init__(self, core: Core, jobs: AnalysisJobs) -> None:
        self._jobs = jobs
        self._core = core

    async def frame(self, shown: Position) -> View:
        return await self._jobs.replay(shown.game, len(shown.moves), position.frame, shown)

    async def reply(self, player: str, shown: Position, seat: int, level: Level) -> str:
        await self.check_engine(player, shown.game)
        seed = secrets.randbits(64)
        return await self._jobs.search(shown.game, position.reply, shown, seat, level, seed)

    async def best_lines(self, player: str, shown: Position, deep: bool) -> list[View]:
        await self.check_engine(player, shown.game)
        return await self._jobs.search(shown.game, lines.best_lines, shown, deep)

    async def turn_ends(self, player: str, shown: Position) -> list[View]:
        await self.check_engine(player, shown.game)
        return await self._jobs.replay(shown.game, len(shown.moves), lines.turn_ends, shown)

    async def check_engine(self, player: str, game: str) -> None:
        self._core.settings.require("analysis")
        await check_player(self._core, player, [game_named(game).name])
