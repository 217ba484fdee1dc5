"""Play chips: what an account starts with, topping up, and a table's stakes."""

import secrets
from collections.abc import Sequence

from paperpitch.i18n.message import Message
from paperpitch.server.store import Connection, ledger
from paperpitch.server.store.ledger import BANK
from paperpitch.server.tables.refusal import Refused

WELCOME = 1000
BROKE_BELOW = 10
TOPPED_UP = 200


def open_purse(connection: Connection, player: str, now: float) -> None:
    ledger.add_purse(connection, player)
    ledger.transfer(
        connection, f"welcome:{player}", {player: WELCOME, BANK: -WELCOME}, "welcome", now
    )


def is_broke(chips: int, held: int) -> bool:
    """Stakes count, or one could park them at a table, top up, and take them back."""
    return chips + held < BROKE_BELOW


def top_up(connection: Connection, player: str, now: float) -> None:
    purse = ledger.locked_purses(connection, [player]).get(player)
    if purse is None:
        raise _no_purse()
    if not is_broke(purse.chips, purse.held):
        cause = Message("you can top up once your chips fall below {least}", least=BROKE_BELOW)
        raise Refused("not-broke", cause)
    gift = TOPPED_UP - purse.chips - purse.held
    name = f"top-up:{secrets.token_hex(12)}"
    ledger.transfer(connection, name, {player: gift, BANK: -gift}, "top-up", now)


def close_purse(connection: Connection, player: str, now: float) -> None:
    if purse := ledger.locked_purses(connection, [player]).get(player):
        if purse.held:
            raise Refused("stakes-held", Message("finish your staked games first"))
        amounts = {player: -purse.chips, BANK: purse.chips}
        ledger.transfer(connection, f"closing:{player}", amounts, "closing", now)
        ledger.remove_purse(connection, player)


def check_covered(connection: Connection, players: Sequence[str], stake: int) -> None:
    """Locks their purses, and refuses a stake that any of them cannot cover."""
    found = ledger.locked_purses(connection, players)
    if len(found) < len(players):
        raise _no_purse()
    if any(purse.chips < stake for purse in found.values()):
        cause = (
            Message("you have too few chips for a stake of {stake}", stake=stake)
            if len(players) == 1
            else Message("one of you has too few chips for a stake of {stake}", stake=stake)
        )
        raise Refused("too-few-chips", cause)


def hold(
    connection: Connection, table_id: str, players: Sequence[str], stake: int, now: float
) -> None:
    """Takes the stakes of those who have just sat down: all of them, or none."""
    check_covered(connection, players, stake)
    for player in players:
        amounts = {player: -stake, ledger.pot_of(table_id): stake}
        ledger.transfer(connection, f"stake:{table_id}:{player}", amounts, "stake", now, table_id)
    ledger.change_held(connection, players, stake)


def settle(
    connection: Connection,
    table_id: str,
    players: Sequence[str],
    stake: int,
    winner: str | None,
    now: float,
) -> None:
    """Empties the pot: to the winner, or else back to those who filled it."""
    ledger.locked_purses(connection, players)
    pot = stake * len(players)
    amounts = {winner: pot} if winner else dict.fromkeys(players, stake)
    amounts[ledger.pot_of(table_id)] = -pot
    cause: ledger.Cause = "winnings" if winner else "refund"
    ledger.transfer(connection, f"settled:{table_id}", amounts, cause, now, table_id)
    ledger.change_held(connection, players, -stake)


def _no_purse() -> Refused:
    return Refused("needs-account", Message("only people with an account have chips"))
