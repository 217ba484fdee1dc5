import asyncio
import time

import pytest
from sqlalchemy import update

from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.players import chips
from paperpitch.server.services.players.names import Name
from paperpitch.server.store import ledger
from paperpitch.server.store.ledger import postings, purses
from paperpitch.server.store.schema import tables
from paperpitch.server.tables.events import Event, Opened
from paperpitch.server.tables.table import PRIVATE_EXPIRY, Table
from tests.server.services.players.people import (
    PASSWORD,
    account,
    beat,
    exported,
    opening,
    refusal,
    seated,
)
from tests.serving import PATIENCE


def chips_of(*players):
    return [exported(player)["chips"] for player in players]


def test_stakes_are_held_on_sitting_down_and_go_to_the_winner_once(any_server):
    ann, bob = account(any_server), account(any_server)
    table = opening(ann, stake=100).json()["id"]
    assert chips_of(ann, bob) == [900, 1000]
    for _ in range(2):
        bob.sit(table)
        assert chips_of(ann, bob) == [900, 900]
    for _ in range(2):
        bob.post(f"/api/tables/{table}/resign")
        assert chips_of(ann, bob) == [1100, 900]
    for player in (ann, bob, ann):
        player.post(f"/api/tables/{table}/rematch")
    assert chips_of(ann, bob) == [1000, 800]
    statement = [(posting["cause"], posting["amount"]) for posting in exported(ann)["postings"]]
    assert statement == [("stake", -100), ("winnings", 200), ("stake", -100), ("welcome", 1000)]


def test_a_goal_pays_too(server):
    players = account(server), account(server)
    table = seated(*players, stake=10)
    by_seat = sorted(players, key=lambda player: player.look(table)["seat"])
    while (seen := by_seat[0].look(table))["to_move"]:
        by_seat[seen["to_move"][0]].move(table, "0").raise_for_status()
    assert seen["outcome"] == {"winner": 0, "reason": "own-goal"}
    assert chips_of(*by_seat) == [1010, 990]


def test_stakes_return_on_a_draw_an_abort_and_a_cancelled_table(any_server):
    ann, bob = account(any_server), account(any_server)
    drawn, aborted = seated(ann, bob, stake=1), seated(ann, bob, stake=20)
    unanswered = opening(ann, stake=300).json()["id"]
    assert chips_of(ann, bob) == [679, 979]
    for player in (ann, bob):
        player.post(f"/api/tables/{drawn}/draw")
    bob.post(f"/api/tables/{aborted}/abort")
    ann.post(f"/api/tables/{unanswered}/abort")
    assert chips_of(ann, bob) == [1000, 1000]


def test_nobody_stakes_more_than_they_have_and_only_the_broke_top_up(any_server):
    ann, bob = account(any_server), account(any_server)
    assert refusal(opening(ann, stake=1001)) == (409, "too-few-chips")
    parked = opening(bob, stake=1000).json()["id"]
    assert refusal(bob.post("/account/top-up")) == (409, "not-broke")
    bob.post(f"/api/tables/{parked}/abort")
    lost = beat(ann, bob, stake=995)
    table = opening(ann, stake=6).json()["id"]
    assert refusal(bob.sit(table)) == (409, "too-few-chips")
    assert bob.look(table)["status"] == "waiting"
    ann.post(f"/api/tables/{lost}/rematch")
    assert refusal(bob.post(f"/api/tables/{lost}/rematch")) == (409, "too-few-chips")
    assert [bob.post("/account/top-up").status_code for _ in range(2)] == [200, 409]
    assert chips_of(ann, bob) == [1989, 200]


def test_a_staked_paperball_table_is_first_to_5(server):
    ann = account(server)
    assert opening(ann, "paperball", stake=10).json()["options"]["ending"] == "first-to-5"


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (update(postings).where(postings.c.account == "bank").values(amount=0), "sums to 1000"),
        (update(purses).values(chips=991), "differs from its postings by 1"),
        (update(purses).values(held=0), "differs from their stakes by -10"),
        (update(tables).values(status="over"), "is over, paid 0 times, and holds 10"),
    ],
)
def test_the_audit_finds_damage(engine, damage, fault):
    with engine.begin() as connection:
        connection.execute(tables.insert().values(id="t", game="bounce", status="waiting", seq=1))
        chips.open_purse(connection, "ann", 0)
        chips.hold(connection, "t", ["ann"], 10, 0)
        assert ledger.audit(connection) == []
        connection.execute(damage)
        assert any(fault in found for found in ledger.audit(connection))


def test_a_stake_returns_when_nobody_comes(engine):
    async def run():
        arcade = Arcade(engine)
        await arcade.players.accounts.sign_up("ann", Name("Ann"), PASSWORD)
        opened = Opened("bounce", {}, "ann", None, stake=400)
        long_ago = Event(1, time.time() - PRIVATE_EXPIRY - 1, opened)
        await arcade.log.append(Table.opened("old", long_ago), long_ago)
        assert (await arcade.players.profiles.purse("ann"))[:2] == (600, 400)
        async with arcade.running(warm_up=False):
            while await arcade.players.profiles.running("ann"):
                await asyncio.sleep(0.02)
            assert (await arcade.players.profiles.purse("ann"))[:2] == (1000, 0)

    asyncio.run(asyncio.wait_for(run(), PATIENCE))
