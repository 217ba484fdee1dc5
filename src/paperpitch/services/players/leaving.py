"""Taking all that is kept about a player away: as an export, or for good."""

import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Row, delete, select

from paperpitch.records import write
from paperpitch.services.core import Core
from paperpitch.services.play import Play
from paperpitch.services.players import chips, roster
from paperpitch.services.players.belongings import Belongings
from paperpitch.services.players.bots import owned_by
from paperpitch.services.players.profiles import profile_of
from paperpitch.store import ledger
from paperpitch.store import players as stored
from paperpitch.store.lobby import seeks
from paperpitch.store.players import Person, players
from paperpitch.store.sittings import on_shelf, sittings
from paperpitch.store.standings import ratings, tallies
from paperpitch.tables.holders import COMPUTERS
from paperpitch.tables.refusal import Refused


class Leaving:
    def __init__(self, core: Core, play: Play, belongings: list[Belongings]) -> None:
        self._database = core.database
        self._rooms = core.rooms
        self._play = play
        self._belongings = belongings

    async def export(self, person: Person) -> dict[str, object]:
        def read(connection: Connection) -> dict[str, object]:
            others = {kept.title: kept.export(connection, person.id) for kept in self._belongings}
            return {**_own(connection, person), **others}

        return await self._database.inspect(read)

    async def records(self, player: str) -> AsyncIterator[str]:
        """Each finished game's record. No table is kept in memory, however many there are."""
        finished = sittings.c.player == player, sittings.c.shelf != "running"
        query = select(sittings.c.table_id).where(*finished).order_by(sittings.c.at)
        for row in await self._database.read(query):
            _, table = deque(await self._rooms.replayed(row.table_id), maxlen=1).pop()
            yield write(await roster.named_record(self._database, table)) + "\n"

    async def delete(self, player: str) -> None:
        """Their bots go too. The moves of their games stay, under no name, for the opponents."""
        bots = [row.id for row in await self._database.read(owned_by(player))]
        for each in (player, *bots):
            for sitting in await self._database.read(on_shelf(each, "running")):
                await self._give_up(sitting.table_id, each)

        def erase(connection: Connection) -> None:
            stored.locked(connection, player, time.time())
            for each in (player, *connection.scalars(owned_by(player)).all()):
                self._erase(connection, each)

        await self._database.transact(erase)

    async def _give_up(self, table_id: str, player: str) -> None:
        with contextlib.suppress(Refused):
            await self._play.abort(table_id, player)
            return
        for seat in (0, 1):
            with contextlib.suppress(Refused):
                await self._play.resign(table_id, player, seat)
                return

    def _erase(self, connection: Connection, player: str) -> None:
        now = time.time()
        chips.close_purse(connection, player, now)
        for kept in self._belongings:
            kept.erase(connection, player)
        for table in (sittings, tallies, ratings, seeks):
            connection.execute(delete(table).where(table.c.player == player))
        stored.close_sessions(connection, player, now)
        # The row stays, so that the cookie that they first came with opens none of their seats.
        nothing = dict.fromkeys(("name", "handle", "password", "owner"))
        stored.change(connection, player, kind="deleted", **nothing)


def _own(connection: Connection, person: Person) -> dict[str, object]:
    profile = profile_of(connection, person.id)
    purse = connection.execute(ledger.purse_of(person.id)).first()
    games = connection.execute(
        select(sittings, players.c.name, players.c.kind, players.c.banned)
        .outerjoin(players, players.c.id == sittings.c.opponent)
        .where(sittings.c.player == person.id)
        .order_by(sittings.c.at)
    )
    return {
        "name": person.name,
        "kind": person.kind,
        "since": _date(profile.since),
        "results": {one.game: one.results for one in profile.standings},
        "ratings": {one.game: one.rating._asdict() for one in profile.standings if one.rating},
        "games": [_game(row) for row in games],
        "chips": purse and purse.chips,
        "postings": [
            {"at": _date(row.at), "cause": row.cause, "amount": row.amount, "table": row.table_id}
            for row in connection.execute(ledger.statement_of(person.id))
        ],
        "bots": [row.name for row in connection.execute(owned_by(person.id))],
    }


def _game(row: Row[Any]) -> dict[str, object]:
    opponent = {"name": None if row.banned else row.name, "kind": row.kind or "guest"}
    if row.opponent in COMPUTERS:
        opponent = {"name": row.opponent, "kind": "computer"}
    kept = ("game", "rated", "stake", "result", "rating_before", "rating_after")
    return {
        "table": row.table_id,
        "at": _date(row.at),
        "opponent": row.opponent and opponent,
        **{column: getattr(row, column) for column in kept},
    }


def _date(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")
