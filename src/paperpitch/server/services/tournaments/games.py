"""A tournament's games, as pictures for the projector and as records."""

from collections import deque
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

from paperpitch import records
from paperpitch.rules.contract import State
from paperpitch.server.services.core import Core
from paperpitch.server.tables.events import Event
from paperpitch.server.tables.table import unfold
from paperpitch.server.tables.view import record_of
from paperpitch.server.tournaments.tags import tags_by_table
from paperpitch.server.tournaments.tournament import Tournament

PICTURED = 18
"""How many boards a projector shows. The leaders' come first."""

_Log = tuple[str, list[Event], dict[str, str]]
"""A table's id, its events, and its record's tags."""


class Games:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def pictures(self, tournament: Tournament, seen: Collection[str]) -> list[dict[str, Any]]:
        """Those of the latest round's boards whose `mark` has not been seen."""
        boards = tournament.rounds[-1].boards[:PICTURED] if tournament.rounds else []
        latest = await self._core.log.latest([board.table for board in boards])
        changed = [table for table, seq in latest.items() if f"{table}-{seq}" not in seen]
        return [
            {
                "table": table.id,
                "mark": f"{table.id}-{table.seq}",
                "score": table.state.score,
                "to_move": table.to_move,
                "picture": _picture(table.state),
            }
            for table in [await self._core.cache.table(table_id) for table_id in changed]
        ]

    async def records(self, tournament: Tournament) -> str:
        """Every finished game, with the tags that its own table's record has."""
        tags = tags_by_table(tournament)
        logs: list[_Log] = [
            (board.table, await self._core.log.events(board.table), tags[board.table])
            for board in tournament.boards()
            if board.played
        ]
        return await self._core.workers.background.run(_written, logs, seconds=120)


@lru_cache(maxsize=4 * PICTURED)
def _picture(state: State) -> str:
    return state._repr_svg_()


def _written(logs: list[_Log]) -> str:
    texts = []
    for table_id, events, tags in logs:
        record = record_of(deque(unfold(table_id, events), maxlen=1).pop(), {})
        texts.append(records.write(replace(record, tags={**tags, **record.tags})))
    return "\n".join(texts)
