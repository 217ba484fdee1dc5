"""The chips' ledger. A transfer is postings that sum to zero, between purses, pots and the bank."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    Connection,
    Double,
    Index,
    Select,
    String,
    Table,
    delete,
    func,
    select,
    union_all,
    update,
)

from paperpitch.server.store import Row
from paperpitch.server.store.schema import metadata, tables

BANK = "bank"
"""Gives chips out and takes them back. Its balance is minus all the chips that there are."""
_POT = "pot:"

Cause = Literal["welcome", "top-up", "stake", "winnings", "refund", "closing"]

postings = Table(
    "postings",
    metadata,
    # A transfer is named after what it is for, so this key keeps it from being made twice.
    Column("transfer", String, primary_key=True),
    Column("account", String, primary_key=True),
    Column("amount", BigInteger, nullable=False),
    Column("cause", String, nullable=False),
    Column("table_id", String),
    Column("at", Double, nullable=False),
    Index("ix_postings_account", "account", "at"),
)

# Each player's postings, summed. The bank has no such row, which every sign-up would wait for.
purses = Table(
    "purses",
    metadata,
    Column("player", String, primary_key=True),
    Column("chips", BigInteger, nullable=False),
    Column("held", BigInteger, nullable=False),  # Their stakes in the pots of unfinished games.
    CheckConstraint("chips >= 0 AND held >= 0", name="never_overdrawn"),
)


def pot_of(table_id: str) -> str:
    return _POT + table_id


def purse_of(connection: Connection, player: str) -> Row | None:
    return connection.execute(select(purses).where(purses.c.player == player)).first()


def statement_of(connection: Connection, player: str, most: int | None = None) -> Sequence[Row]:
    """The player's postings, the latest first."""
    query = select(*postings.c["at", "cause", "amount", "table_id"])
    theirs = query.where(postings.c.account == player).order_by(postings.c.at.desc())
    return connection.execute(theirs.limit(most)).all()


def add_purse(connection: Connection, player: str) -> None:
    connection.execute(purses.insert().values(player=player, chips=0, held=0))


def remove_purse(connection: Connection, player: str) -> None:
    connection.execute(delete(purses).where(purses.c.player == player))


def locked_purses(connection: Connection, players: Collection[str]) -> dict[str, Row]:
    query = select(purses).where(purses.c.player.in_(players)).order_by(purses.c.player)
    return {row.player: row for row in connection.execute(query.with_for_update())}


def transfer(
    connection: Connection,
    name: str,
    amounts: Mapping[str, int],
    cause: Cause,
    at: float,
    table_id: str | None = None,
) -> None:
    """`amounts` is what each account gains. The purses among them must be locked."""
    if sum(amounts.values()):
        raise ValueError(f"the transfer {name} does not balance: {amounts}")
    shared = {"transfer": name, "cause": cause, "table_id": table_id, "at": at}
    rows = [{**shared, "account": account, "amount": amount} for account, amount in amounts.items()]
    connection.execute(postings.insert(), rows)
    for account, amount in amounts.items():
        if account != BANK and not account.startswith(_POT):
            theirs = update(purses).where(purses.c.player == account)
            connection.execute(theirs.values(chips=purses.c.chips + amount))


def change_held(connection: Connection, players: Collection[str], by: int) -> None:
    theirs = update(purses).where(purses.c.player.in_(players))
    connection.execute(theirs.values(held=purses.c.held + by))


def audit(connection: Connection) -> list[str]:
    """Everything that is wrong with the ledger. Each check is one query, so servers may run."""
    return [fault for check in (_transfers, _purses, _stakes, _pots) for fault in check(connection)]


def _transfers(connection: Connection) -> Iterator[str]:
    total = func.sum(postings.c.amount)
    query = select(postings.c.transfer, total).group_by(postings.c.transfer).having(total != 0)
    for name, amount in connection.execute(query):
        yield f"the transfer {name} sums to {amount}, not 0"


def _purses(connection: Connection) -> Iterator[str]:
    of_players = postings.c.account != BANK, postings.c.account.not_like(f"{_POT}%")
    posted = select(postings.c.account, -postings.c.amount).where(*of_players)
    for player, amount in _differences(connection, select(purses.c.player, purses.c.chips), posted):
        yield f"the purse of {player} differs from its postings by {amount}"
    overdrawn = select(purses.c.player).where((purses.c.chips < 0) | (purses.c.held < 0))
    for player in connection.scalars(overdrawn):
        yield f"the purse of {player} is overdrawn"


def _stakes(connection: Connection) -> Iterator[str]:
    unfinished = postings.join(tables, tables.c.id == postings.c.table_id)
    staked = select(postings.c.account, postings.c.amount).select_from(unfinished)
    staked = staked.where(tables.c.status != "over", postings.c.account.not_like(f"{_POT}%"))
    for player, amount in _differences(connection, select(purses.c.player, purses.c.held), staked):
        yield f"what is held for {player} differs from their stakes by {amount}"


def _pots(connection: Connection) -> Iterator[str]:
    """A table that is over has paid its whole pot, once. Any other has paid nothing."""
    query = (
        select(postings.c.table_id, tables.c.status, postings.c.amount)
        .outerjoin(tables, tables.c.id == postings.c.table_id)
        .where(postings.c.account.like(f"{_POT}%"))
    )
    left: Counter[tuple[str, str | None]] = Counter()
    payments: Counter[tuple[str, str | None]] = Counter()
    for table_id, status, amount in connection.execute(query):
        left[table_id, status] += amount
        payments[table_id, status] += amount < 0
    for (table_id, status), chips in left.items():
        paid, over = payments[table_id, status], status == "over"
        if status is None or paid != over or (over and chips):
            yield f"table {table_id} is {status or 'missing'}, paid {paid} times, and holds {chips}"


def _differences(
    connection: Connection, one: Select[Any], other: Select[Any]
) -> list[tuple[str, int]]:
    """Each query gives accounts and amounts. These are the accounts whose amounts do not cancel."""
    account, amount = union_all(one, other).subquery().c
    query = select(account, func.sum(amount)).group_by(account).having(func.sum(amount) != 0)
    return [(name, int(total)) for name, total in connection.execute(query)]
