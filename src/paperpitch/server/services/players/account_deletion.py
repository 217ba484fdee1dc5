"""Taking all that is kept about a player away: as an export, or for good."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, func, select

from paperpitch.i18n.message import Message
from paperpitch.records import write
from paperpitch.server.services.core import Chore, Core
from paperpitch.server.services.players import chips, entrants, roster
from paperpitch.server.services.players.bots import owned_by
from paperpitch.server.services.players.identities import WATCH_SECONDS, revoked_since
from paperpitch.server.services.players.personal_data import Belongings
from paperpitch.server.services.players.profiles import profile_of
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import ledger
from paperpitch.server.store import players as stored
from paperpitch.server.store.lobby import seeks
from paperpitch.server.store.player_games import on_shelf, sittings
from paperpitch.server.store.players import Person, players
from paperpitch.server.store.standings import ratings, tallies
from paperpitch.server.tables import ending
from paperpitch.server.tables.holders import COMPUTERS


class Losses(NamedTuple):
    """What a deletion would take."""

    erased: list[Message]
    warnings: list[Message]
    """What it would do to running games, and to other people."""


class Leaving:
    def __init__(self, core: Core, play: Play, belongings: list[Belongings]) -> None:
        self._core = core
        self._database = core.database
        self._rooms = core.rooms
        self._play = play
        self._belongings = belongings
        self._bans_seen_at = 0.0
        core.chores.append(Chore(WATCH_SECONDS, self._call_off_banned))

    async def export(self, person: Person) -> dict[str, object]:
        theirs = select(sittings.c.table_id).where(sittings.c.player == person.id)
        tables = (row.table_id for row in await self._database.read(theirs))
        in_events: dict[str, entrants.EventGame] = {}
        while some := list(islice(tables, roster.IDS_A_QUERY)):
            in_events |= await entrants.event_games(self._database, self._rooms, person.id, some)

        def read(connection: Connection) -> dict[str, object]:
            others = {kept.title: kept.export(connection, person.id) for kept in self._belongings}
            return {**_own(connection, person, in_events), **others}

        return await self._database.inspect(read)

    async def records(self, player: str) -> AsyncIterator[str]:
        """Each finished game's record. No table is kept in memory, however many there are."""
        finished = sittings.c.player == player, sittings.c.shelf != "running"
        query = select(sittings.c.table_id).where(*finished).order_by(sittings.c.at)
        for row in await self._database.read(query):
            record = await roster.named_record(self._core, await self._rooms.load(row.table_id))
            yield await asyncio.to_thread(write, record) + "\n"

    async def losses(self, player: str) -> Losses:
        def read(connection: Connection) -> Losses:
            losses = Losses(_summary(connection, player), [])
            for kept in self._belongings:
                losses.erased.extend(kept.summary(connection, player))
                losses.warnings.extend(kept.warnings(connection, player))
            return losses

        erased, warnings = await self._database.inspect(read)
        ends = [await self._end_of(*sitting) for sitting in await self._running(player)]
        if count := ends.count("aborted"):
            warnings.insert(0, Message("Running games that are called off: {count}", count=count))
        if count := ends.count("resigned"):
            warnings.insert(0, Message("Running games that are resigned: {count}", count=count))
        return Losses(erased, warnings)

    async def delete(self, player: str) -> None:
        """Their bots go too. The moves of their games stay, under no name, for the opponents."""
        for table_id, holder in await self._running(player):
            await self._play.withdraw(table_id, holder, resign=True)

        def erase(connection: Connection) -> None:
            stored.locked(connection, player, time.time())
            for each in (player, *connection.scalars(owned_by(player)).all()):
                self._erase(connection, each)

        await self._database.transact(erase)

    async def _running(self, player: str) -> list[tuple[str, str]]:
        """Each table at which the player or a bot of theirs sits, and which of them it is."""
        bots = [row.id for row in await self._database.read(owned_by(player))]
        return [
            (sitting.table_id, each)
            for each in (player, *bots)
            for sitting in await self._database.read(on_shelf(each, "running"))
        ]

    async def _end_of(self, table_id: str, player: str) -> str | None:
        """The reason that the game would end with, if the player withdrew."""
        table = await self._rooms.table(table_id)
        ended = ending.withdraw(table, player, True, await self._play.uptime.moment())
        return ended.reason if ended else None

    async def _call_off_banned(self) -> None:
        """A game that they have moved in is left to its clock, since a ban can be lifted."""
        now = time.time()
        banned = select(players.c.id).where(players.c.banned, revoked_since(self._bans_seen_at))
        for row in await self._database.read(banned):
            for sitting in await self._database.read(on_shelf(row.id, "running")):
                await self._play.withdraw(sitting.table_id, row.id, resign=False)
        self._bans_seen_at = now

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


def _summary(connection: Connection, player: str) -> list[Message]:
    row = connection.execute(select(players).where(players.c.id == player)).first()
    games = connection.scalar(select(func.count()).where(sittings.c.player == player))
    rated = connection.scalar(select(func.count()).where(ratings.c.player == player))
    purse = connection.execute(ledger.purse_of(player)).first()
    bots = ", ".join(bot.name for bot in connection.execute(owned_by(player)))
    lines = [
        row and row.name and Message("Name: {name}", name=row.name),
        games and Message("Games: {count}", count=games),
        rated and Message("Ratings: {count}", count=rated),
        purse and Message("Play chips: {count}", count=purse.chips + purse.held),
        bots and Message("Bots, with their games and ratings: {names}", names=bots),
    ]
    return [line for line in lines if isinstance(line, Message)]


def _own(
    connection: Connection, person: Person, in_events: Mapping[str, entrants.EventGame]
) -> dict[str, object]:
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
        "games": [_game(row, in_events.get(row.table_id)) for row in games],
        "chips": purse and purse.chips,
        "postings": [
            {"at": _date(row.at), "cause": row.cause, "amount": row.amount, "table": row.table_id}
            for row in connection.execute(ledger.statement_of(person.id))
        ],
        "bots": [row.name for row in connection.execute(owned_by(person.id))],
    }


def _game(row: Row[Any], in_event: entrants.EventGame | None) -> dict[str, object]:
    opponent = {"name": None if row.banned else row.name, "kind": row.kind or "guest"}
    if in_event:
        opponent["name"] = in_event.opponent
    elif row.opponent in COMPUTERS:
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
