"""Quick pairing. Seeks live in the database, and whoever asks next makes the match."""

import random
import secrets
import time
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, select, update

from paperpitch.i18n.message import ExplainedError
from paperpitch.services.core import Chore, Core
from paperpitch.services.play import Play
from paperpitch.services.players import ratings
from paperpitch.services.players.accounts import no_account
from paperpitch.services.players.glicko import Rating
from paperpitch.store.access import exclude
from paperpitch.store.lobby import seeks
from paperpitch.store.players import Person
from paperpitch.tables.terms import Terms

LAPSE_SECONDS = 8
_KEPT_SECONDS = 600
_FIRST_GAP = 200
_GAP_A_SECOND = 25

_CHANCE = random.SystemRandom()


class Pool(NamedTuple):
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
        self._play = play
        core.chores.append(Chore(_KEPT_SECONDS, self._forget_lapsed))

    async def seek(self, person: Person, pool: Pool, now: float) -> Progress:
        """Replaces the player's earlier seek."""
        self._settings.require("lobby")
        if pool.rated:
            self._settings.require("accounts")
            if not person.has_profile:
                raise no_account()
        known = await ratings.current(self._database, [person.id], now)
        rating = known.get((person.id, pool.game), Rating()).rating

        def seek(connection: Connection) -> Row[Any] | None:
            exclude(connection, "pairing")
            connection.execute(delete(seeks).where(seeks.c.player == person.id))
            row = {"player": person.id, "rating": rating, "since": now, "until": now}
            connection.execute(seeks.insert(), {**row, **pool._asdict()})
            return _renewed(connection, person.id, now)

        return await self._progress(await self._database.transact(seek))

    async def renew(self, player: str, now: float) -> Progress:
        """Keeps a seek from lapsing. Once it is paired, this gives the same table every time."""
        self._settings.require("lobby")

        def renew(connection: Connection) -> Row[Any] | None:
            exclude(connection, "pairing")
            return _renewed(connection, player, now)

        return await self._progress(await self._database.transact(renew))

    async def cancel(self, player: str) -> Progress:
        """Gives the table if it is too late."""

        def cancel(connection: Connection) -> Row[Any] | None:
            exclude(connection, "pairing")
            unpaired = seeks.c.player == player, seeks.c.table_id.is_(None)
            connection.execute(delete(seeks).where(*unpaired))
            return _seek_of(connection, player)

        return await self._progress(await self._database.transact(cancel))

    async def _progress(self, seek: Row[Any] | None) -> Progress:
        if seek is None or seek.table_id is None:
            return Progress(seek is not None)
        terms = Terms(seek.clock, seek.rated, listed=True)
        try:
            await self._play.open_between(
                [seek.first, seek.second], seek.game, {}, terms, seek.table_id
            )
        except ExplainedError:
            # One of the two has been banned or deleted meanwhile. The other seeks on.
            again = update(seeks).where(seeks.c.table_id == seek.table_id).values(table_id=None)
            await self._database.transact(lambda connection: connection.execute(again))
            return Progress(True)
        return Progress(False, seek.table_id)

    async def _forget_lapsed(self) -> None:
        lapsed = delete(seeks).where(seeks.c.until < time.time() - _KEPT_SECONDS)
        await self._database.transact(lambda connection: connection.execute(lapsed))


def _seek_of(connection: Connection, player: str) -> Row[Any] | None:
    return connection.execute(select(seeks).where(seeks.c.player == player)).first()


def _renewed(connection: Connection, player: str, now: float) -> Row[Any] | None:
    mine = _seek_of(connection, player)
    if mine is None or mine.table_id:
        return mine
    changes: dict[str, object] = {"until": now + LAPSE_SECONDS}
    players = [player]
    if other := _best_match(connection, mine, now):
        players.append(other.player)
        first, second = _CHANCE.sample(players, 2)
        changes |= {"table_id": secrets.token_hex(9), "first": first, "second": second}
    connection.execute(update(seeks).where(seeks.c.player.in_(players)).values(changes))
    return _seek_of(connection, player)


def _best_match(connection: Connection, mine: Row[Any], now: float) -> Row[Any] | None:
    """The nearest in rating. For a rated game, the gap allowed grows as either of them waits."""
    others = connection.execute(
        select(seeks)
        .where(seeks.c.until > now, seeks.c.table_id.is_(None), seeks.c.player != mine.player)
        .where(seeks.c.game == mine.game, seeks.c.clock == mine.clock, seeks.c.rated == mine.rated)
        .order_by(seeks.c.since)
    )

    def gap(other: Row[Any]) -> float:
        return float(abs(other.rating - mine.rating))

    def suits(other: Row[Any]) -> bool:
        waited = now - min(mine.since, other.since)
        return not mine.rated or gap(other) <= _FIRST_GAP + _GAP_A_SECOND * waited

    return min(filter(suits, others), key=gap, default=None)
