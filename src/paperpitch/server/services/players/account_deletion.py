"""Exporting everything that is kept about a player, and deleting it."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from paperpitch import registry
from paperpitch.i18n.message import Message
from paperpitch.records import write
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import chips, entrants, roster
from paperpitch.server.services.players.identities import revoked_since
from paperpitch.server.services.players.personal_data import PersonalData
from paperpitch.server.services.players.profiles import profile_of
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import Connection, Row, ledger, player_games, seeks, standings
from paperpitch.server.store import players as stored
from paperpitch.server.store.players import Person
from paperpitch.server.tables import ending
from paperpitch.server.tables.holders import COMPUTERS


class Losses(NamedTuple):
    """What a deletion would take."""

    erased: list[Message]
    warnings: list[Message]
    """What it would do to running games, and to other people."""


class AccountDeletion:
    def __init__(self, core: Core, play: Play, personal_data: Sequence[PersonalData]) -> None:
        self._core = core
        self._database = core.database
        self._cache = core.cache
        self._play = play
        self._personal_data = personal_data
        self._bans_seen_at = 0.0

    async def export(self, person: Person) -> dict[str, object]:
        games = await self._database.read(player_games.all_of, person.id)
        tables = [row.table_id for row in games]
        in_tournaments = await entrants.tournament_games(self._core, person.id, tables)

        def read(connection: Connection) -> dict[str, object]:
            others = {
                kept.title: kept.export(connection, person.id) for kept in self._personal_data
            }
            return {**_own(connection, person, games, in_tournaments), **others}

        return await self._database.read(read)

    async def records(self, player: str) -> AsyncIterator[str]:
        """Each finished game's record. No table is kept in memory, however many there are."""
        games = await self._database.read(player_games.all_of, player)
        for row in (one for one in games if one.shelf != "running" and registry.exists(one.game)):
            record = await roster.named_record(self._core, await self._cache.load(row.table_id))
            yield await asyncio.to_thread(write, record) + "\n"

    async def losses(self, player: str) -> Losses:
        def read(connection: Connection) -> Losses:
            losses = Losses(_summary(connection, player), [])
            for kept in self._personal_data:
                losses.erased.extend(kept.summary(connection, player))
                losses.warnings.extend(kept.warnings(connection, player))
            return losses

        erased, warnings = await self._database.read(read)
        ends = [await self._end_of(*seat) for seat in await self._running(player)]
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
            for each in (player, *(bot.id for bot in stored.bots_of(connection, player))):
                self._erase(connection, each)

        await self._database.transact(erase)

    async def _running(self, player: str) -> list[tuple[str, str]]:
        """Each table at which the player or a bot of theirs sits, and which of them it is."""
        bots = [bot.id for bot in await self._database.read(stored.bots_of, player)]
        return [
            (game.table_id, each)
            for each in (player, *bots)
            for game in await self._database.read(player_games.running, each)
        ]

    async def _end_of(self, table_id: str, player: str) -> str | None:
        """The reason that the game would end with, if the player withdrew."""
        table = await self._cache.table(table_id)
        ended = ending.withdraw(table, player, True, await self._play.uptime.moment())
        return ended.reason if ended else None

    async def call_off_banned(self) -> None:
        """A game that they have moved in is left to its clock, since a ban can be lifted."""
        now = time.time()
        revoked = await self._database.read(revoked_since, self._bans_seen_at)
        for banned in (person.id for person in revoked if person.banned):
            for game in await self._database.read(player_games.running, banned):
                await self._play.withdraw(game.table_id, banned, resign=False)
        self._bans_seen_at = now

    def _erase(self, connection: Connection, player: str) -> None:
        now = time.time()
        chips.close_purse(connection, player, now)
        for kept in self._personal_data:
            kept.erase(connection, player)
        for erase in (player_games.erase, standings.erase, seeks.erase):
            erase(connection, player)
        stored.close_sessions(connection, player, now)
        # The row stays, so that the cookie that they first came with opens none of their seats.
        nothing = dict.fromkeys(("name", "handle", "password", "owner"))
        stored.change(connection, player, kind="deleted", **nothing)


def _summary(connection: Connection, player: str) -> list[Message]:
    row = stored.with_id(connection, player)
    games = player_games.count(connection, player)
    rated = len(standings.ratings_among(connection, [player]))
    purse = ledger.purse_of(connection, player)
    bots = ", ".join(str(bot.name) for bot in stored.bots_of(connection, player))
    lines = [
        row and row.name and Message("Name: {name}", name=row.name),
        games and Message("Games: {count}", count=games),
        rated and Message("Ratings: {count}", count=rated),
        purse and Message("Play chips: {count}", count=purse.chips + purse.held),
        bots and Message("Bots, with their games and ratings: {names}", names=bots),
    ]
    return [line for line in lines if isinstance(line, Message)]


def _own(
    connection: Connection,
    person: Person,
    games: Sequence[Row],
    in_tournaments: Mapping[str, entrants.TournamentGame],
) -> dict[str, object]:
    profile = profile_of(connection, person.id)
    purse = ledger.purse_of(connection, person.id)
    return {
        "name": person.name,
        "kind": person.kind,
        "since": _date(profile.since),
        "results": {one.game: one.results for one in profile.standings},
        "ratings": {one.game: one.rating._asdict() for one in profile.standings if one.rating},
        "games": [_game(row, in_tournaments.get(row.table_id)) for row in games],
        "chips": purse and purse.chips,
        "postings": [
            {"at": _date(row.at), "cause": row.cause, "amount": row.amount, "table": row.table_id}
            for row in ledger.statement_of(connection, person.id)
        ],
        "bots": [bot.name for bot in stored.bots_of(connection, person.id)],
    }


def _game(row: Row, in_tournament: entrants.TournamentGame | None) -> dict[str, object]:
    opponent = {"name": None if row.banned else row.name, "kind": row.kind or "guest"}
    if in_tournament:
        opponent["name"] = in_tournament.opponent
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
