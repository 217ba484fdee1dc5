"""Quick pairing. Seeks live in the database, and whoever asks next makes the match."""

import random
import secrets
import time
from functools import partial
from typing import NamedTuple

from paperpitch.i18n.message import ExplainedError
from paperpitch.server.services.core import Core
from paperpitch.server.services.players import ratings
from paperpitch.server.services.players.accounts import no_account
from paperpitch.server.services.players.glicko import Rating
from paperpitch.server.services.players.summons import nudge
from paperpitch.server.services.tables.cache import Decision
from paperpitch.server.services.tables.play import Play
from paperpitch.server.store import Connection, Row, seeks
from paperpitch.server.store.access import advisory_lock
from paperpitch.server.store.appending import SqlStep
from paperpitch.server.store.players import Person
from paperpitch.server.tables import ending
from paperpitch.server.tables.events import Event
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.terms import Terms

LAPSE_SECONDS = 8
KEPT_SECONDS = 600
_FIRST_GAP = 200
_GAP_A_SECOND = 25

_CHANCE = random.SystemRandom()


class SeekTerms(NamedTuple):
    game: str
    clock: str
    rated: bool


class Progress(NamedTuple):
    seeking: bool
    table: str | None = None


class Pairing:
    def __init__(self, core: Core, play: Play) -> None:
        self._settings = core.settings
        self._database = core.database
        self._pubsub = core.pubsub
        self._cache = core.cache
        self._play = play

    async def seek(self, person: Person, pool: SeekTerms, now: float) -> Progress:
        """Replaces the player's earlier seek."""
        self._settings.require("lobby")
        if pool.rated:
            self._settings.require("accounts")
            if not person.has_profile:
                raise no_account()
        known = await ratings.current(self._database, [person.id], now)
        rating = known.get((person.id, pool.game), Rating()).rating

        def seek(connection: Connection) -> Row | None:
            advisory_lock(connection, "pairing")
            seeks.replace(
                connection, person.id, rating=rating, since=now, until=now, **pool._asdict()
            )
            return _renewed(connection, person.id, now)

        progress = await self._progress(await self._database.transact(seek))
        nudge(self._pubsub, person.id)
        return progress

    async def renew(self, player: str, now: float) -> Progress:
        """Keeps a seek from lapsing. Once it is paired, this gives the same table every time."""
        self._settings.require("lobby")

        def renew(connection: Connection) -> Row | None:
            advisory_lock(connection, "pairing")
            return _renewed(connection, player, now)

        return await self._progress(await self._database.transact(renew))

    async def cancel(self, player: str, since: float | None = None) -> Progress:
        """Ends the player's seek, and aborts a game that it has led to unless they have come to it.

        With `since`, only the seek made at that time ends, so a late retry spares a newer one.
        Gives the table if the player is playing there.
        """

        def cancel(connection: Connection) -> Row | None:
            advisory_lock(connection, "pairing")
            seek = seeks.of_player(connection, player)
            if seek is None or since not in (None, seek.since):
                return None
            seeks.remove_unpaired(connection, [player])
            return seek if seek.table_id else None

        playing = None
        while paired := await self._database.transact(cancel):
            if table_id := (await self._progress(paired)).table:
                playing = await self._call_off(table_id, player)
        nudge(self._pubsub, player)
        return Progress(False, playing)

    async def _call_off(self, table_id: str, player: str) -> str | None:
        """The other player's seek goes on. Gives the table's id if it is too late."""
        moment = await self._play.uptime.moment()

        def is_unseen(table: Table) -> bool:
            return not all(map(table.has_come, table.held_by(player)))

        async def decide(table: Table) -> Decision:
            unwanted = is_unseen(table) and not table.outcome
            return Decision(ending.ended(table, None, "aborted", moment) if unwanted else None)

        table = await self._cache.command(table_id, decide)

        def part(connection: Connection) -> None:
            advisory_lock(connection, "pairing")
            seeks.remove_paired(connection, player, table_id)
            if is_unseen(table):
                seeks.unpair(connection, table_id)

        await self._database.transact(part)
        nudge(self._pubsub, *table.seats)
        return None if table.outcome else table_id

    async def _progress(self, seek: Row | None) -> Progress:
        if seek is None or seek.table_id is None:
            return Progress(seek is not None)
        terms = Terms(seek.clock, seek.rated, listed=True)
        try:
            await self._play.open_between(
                [seek.first, seek.second], seek.game, {}, terms, seek.table_id
            )
        except ExplainedError:
            # One of the two has been banned or deleted meanwhile. The other seeks on.
            await self._database.transact(seeks.unpair, seek.table_id)
            return Progress(True)
        return Progress(False, seek.table_id)

    async def forget_lapsed(self) -> None:
        await self._database.transact(seeks.remove_lapsed, time.time() - KEPT_SECONDS)


def hook(table: Table, event: Event) -> SqlStep | None:
    """A game with another person ends both players' seeks, so that neither is given a second."""
    begins = event.fact.kind in ("opened", "seated") and table.seats
    if begins and not (table.has_computer or table.one_screen):
        return partial(seeks.remove_unpaired, players=table.seats)
    return None


def _renewed(connection: Connection, player: str, now: float) -> Row | None:
    mine = seeks.of_player(connection, player)
    if mine is None or mine.table_id:
        return mine
    changes: dict[str, object] = {"until": now + LAPSE_SECONDS}
    players = [player]
    if other := _best_match(connection, mine, now):
        players.append(other.player)
        first, second = _CHANCE.sample(players, 2)
        changes |= {"table_id": secrets.token_hex(9), "first": first, "second": second}
    seeks.change(connection, players, **changes)
    return seeks.of_player(connection, player)


def _best_match(connection: Connection, mine: Row, now: float) -> Row | None:
    """The nearest in rating. For a rated game, the gap allowed grows as either of them waits."""
    others = seeks.matching(connection, mine, now)

    def gap(other: Row) -> float:
        return float(abs(other.rating - mine.rating))

    def suits(other: Row) -> bool:
        waited = now - min(mine.since, other.since)
        return not mine.rated or gap(other) <= _FIRST_GAP + _GAP_A_SECOND * waited

    return min(filter(suits, others), key=gap, default=None)
