"""People whom a player has played, and challenges between people.

A challenge is a table whose free seat is kept for one player.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from paperpitch.i18n.message import Message
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import roster
from paperpitch.server.services.players.personal_data import PersonalData
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import Connection, Row, challenges, player_games, players
from paperpitch.server.store.appending import SqlStep
from paperpitch.server.store.players import Person
from paperpitch.server.tables.events import Event, Seated, SeatMoved
from paperpitch.server.tables.holders import COMPUTERS
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.table import Table

_MOST_WAITING = 20
_NOBODY = Message("there is nobody to challenge from that game")


class Rival(NamedTuple):
    person: Person
    table_id: str
    """Their latest game with the player. Pages name a guest by it."""
    game: str
    results: Counter[str]
    """The player's wins, draws and losses against them."""


class Challenges:
    def __init__(self, core: Core, play: Play) -> None:
        self._core = core
        self._database = core.database
        self._play = play

    async def rivals(self, player: str, among: int) -> list[Rival]:
        """The people in so many of the player's latest games. A tournament keeps its own names."""
        games = await self._database.read(player_games.finished, player, True, None, among)
        latest: dict[str, Row] = {}
        for game in games:
            if not game.in_event and game.opponent not in (None, player, *COMPUTERS):
                latest.setdefault(game.opponent, game)
        people = await roster.shown(self._database, latest)
        results = await self.results(player, latest) if latest else {}
        return [
            Rival(people[other], game.table_id, game.game, results[other])
            for other, game in latest.items()
            if _can_be_challenged(people[other])
        ]

    async def results(self, player: str, others: Collection[str]) -> dict[str, Counter[str]]:
        results: dict[str, Counter[str]] = defaultdict(Counter)
        for row in await self._database.read(player_games.results_against, player, others):
            if row.result in ("win", "draw", "loss"):
                results[row.opponent][row.result] = row.games
        return results

    async def receiver(self, sender: str, name: str | None, table_id: str | None) -> Person:
        """The account of that name, or the sender's opponent at that table."""
        if name is not None:
            self._core.settings.require("accounts")
            person = await roster.with_profile(self._database, name)
        else:
            other = _other_at(await self._core.cache.table(table_id or ""), sender)
            person = (await roster.shown(self._database, [other]))[other]
        if person.id == sender:
            raise Refused("not-allowed", Message("you cannot challenge yourself"))
        if person.kind == "bot":
            raise Refused(
                "not-allowed", Message("a bot is challenged in the lobby, while it is online")
            )
        if not _can_be_challenged(person):
            raise Refused("not-allowed", Message("the other player can no longer play here"))
        return person

    async def received(self, player: str) -> Sequence[Row]:
        return await self._database.read(challenges.received, [player])

    async def block(self, player: str, table_id: str) -> None:
        """Keeps away the player's opponent or challenger at that table, and declines for them."""
        other = _other_at(await self._core.cache.table(table_id), player)
        await self._database.transact(challenges.block, player, other, table_id)
        for challenge in await self.received(player):
            if challenge.sender == other:
                await self._play.decline_challenge(challenge.table_id, player)

    async def unblock(self, player: str, table_id: str) -> None:
        await self._database.transact(challenges.unblock, player, table_id)

    async def blocked(self, player: str) -> Sequence[Row]:
        return await self._database.read(challenges.blocked_by, player)


def hook(table: Table, event: Event) -> SqlStep | None:
    if isinstance(event.fact, Seated) or (table.invited and table.outcome):
        return partial(challenges.remove, table_id=table.id)
    if table.invited and isinstance(event.fact, SeatMoved):
        return partial(
            challenges.change, table_id=table.id, sender=table.host, receiver=table.invited
        )
    return partial(_send, table, table.invited) if table.invited and event.seq == 1 else None


def _send(table: Table, receiver: str, connection: Connection) -> None:
    waiting = challenges.received(connection, [receiver])
    blocked = [row.blocked for row in challenges.blocked_by(connection, receiver)]
    if any(row.sender == table.host for row in waiting):
        cause = Message("your last challenge to this player still waits; close its table first")
        raise Refused("challenge-waits", cause)
    # One answer for both, so that nobody learns that they are blocked.
    if table.host in blocked or len(waiting) >= _MOST_WAITING:
        raise Refused("not-allowed", Message("this player is not taking challenges now"))
    row = {"sender": table.host, "receiver": receiver, "game": table.game.name}
    challenges.add(connection, table_id=table.id, at=table.opened_at, **row)


def _other_at(table: Table, player: str) -> str:
    pair = set(table.seats or (table.host, table.invited))
    others = pair - {player, None, *COMPUTERS}
    if player not in pair or table.terms.event or not others:
        raise Refused("not-allowed", _NOBODY)
    return str(others.pop())


def _can_be_challenged(person: Person) -> bool:
    return person.kind in ("guest", "account") and not person.banned


def _export(connection: Connection, player: str) -> list[str | None]:
    blocked = [row.blocked for row in challenges.blocked_by(connection, player)]
    names = {row.id: row.name for row in players.among(connection, blocked) if not row.banned}
    return [names.get(one) for one in blocked]


PERSONAL_DATA = PersonalData("blocked", _export, challenges.erase, challenges.move)
