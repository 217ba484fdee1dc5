"""Clocks on a real database, with the time passed in. Each `Arcade` stands for one process."""

import asyncio
from functools import partial

import pytest
from sqlalchemy import select

from paperpitch.rules.contract import Game
from paperpitch.server.services import chat
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.runtime import uptime
from paperpitch.server.services.tables.connection import Connection
from paperpitch.server.store.schema import tables
from paperpitch.server.tables.terms import USUAL, Terms
from tests.server.services.tables.watch import answer, run, sweep


async def seated(arcade, terms=USUAL, game="bounce"):
    """Outside a tournament both have moved, and Ann is to move again."""
    table = (await arcade.play.open_between(["ann", "ben"], game, {}, terms)).id
    if not terms.event:
        await arcade.play.move(table, "ann", None, "2", 0)
        await arcade.play.move(table, "ben", None, "2", 0)
    return table


async def due_at(arcade, table):
    return await arcade.database.read(
        lambda db: db.scalar(select(tables.c.due_at).where(tables.c.id == table))
    )


def test_a_claim_is_refused_at_119_seconds_and_wins_at_121(engine, watch):
    async def story():
        arcade = Arcade(engine)
        table = await seated(arcade)
        await watch.run(119, arcade)
        assert await answer(arcade.play.claim(table, "ben", None)) == "not-late"
        await watch.run(2, arcade)
        assert (await arcade.play.claim(table, "ben", None)).outcome == (1, "time")

    run(story())


async def sent(command):
    return await answer(command())


@pytest.mark.parametrize("processes", [1, 2])
def test_of_a_claim_and_a_late_move_at_once_exactly_one_stands(engine, watch, processes):
    async def story():
        arcades = [Arcade(engine) for _ in range(processes)]
        mover, claimer = arcades[0], arcades[-1]
        ids = [await seated(mover) for _ in range(8)]
        await watch.run(121, *arcades)
        endings = set()
        for order, table in enumerate(ids):
            await claimer.cache.table(table)
            await mover.play.uptime.beat()
            race = [
                partial(mover.play.move, table, "ann", None, "0", 1),
                partial(claimer.play.claim, table, "ben", None),
            ]
            race = race[:: 1 if order % 2 else -1]
            answers = sorted(await asyncio.gather(*map(sent, race)))
            after = await Arcade(engine).cache.table(table)
            assert (answers, after.seq, after.outcome, len(after.steps)) in [
                (["done", "not-late"], 4, None, 3),
                (["done", "game-over"], 4, (1, "time"), 2),
            ]
            endings.add(after.outcome)
        assert processes == 2 or len(endings) == 2

    run(story())


def test_a_restart_keeps_the_time_used_and_forgives_the_time_down(engine, watch):
    async def story():
        before = Arcade(engine)
        usual, blitz = await seated(before), await seated(before, Terms("5+0"))
        await watch.run(100, before)
        watch.now += 5000
        after = Arcade(engine)
        assert await answer(after.play.claim(usual, "ben", None)) == "not-late"
        await sweep(after)
        await watch.run(19, after)
        assert await answer(after.play.claim(usual, "ben", None)) == "not-late"
        await watch.run(2, after)
        assert (await after.play.claim(usual, "ben", None)).outcome == (1, "time")
        await after.play.move(blitz, "ann", None, "0", 1)
        assert (await Arcade(engine).cache.table(blitz)).clocks.left == (179, 300)

    run(story())


def test_a_process_that_was_down_while_another_served_forgives_nothing(engine, watch):
    async def story():
        steady, stopped = Arcade(engine), Arcade(engine)
        table = await seated(steady)
        await watch.run(8, steady, stopped)
        await watch.run(113, steady)
        assert (await stopped.play.claim(table, "ben", None)).outcome == (1, "time")

    run(story())


def test_processes_that_wake_together_count_one_outage(engine, watch):
    async def story():
        arcades = [Arcade(engine) for _ in range(3)]
        await watch.run(12, *arcades)
        began = watch.now
        watch.now += 600
        moments = await asyncio.gather(*(arcade.play.uptime.moment() for arcade in arcades))
        assert [moment.outages for moment in moments] == [((began, began + 600),)] * 3

    run(story())


def test_a_slow_simulation_is_not_charged_to_the_mover(engine, watch, monkeypatch):
    async def story():
        arcade = Arcade(engine)
        table = await seated(arcade, Terms("1+0", event="cup"))

        async def slowly(_game, job, *arguments):
            await watch.run(70, arcade)
            return job(*arguments)

        arcade.workers.simulate = slowly
        monkeypatch.setattr(Game, "simulated", property(lambda _: True))
        await arcade.play.look(table, "ann")
        await watch.run(10, arcade)
        await arcade.play.move(table, "ann", None, "0", 0)
        assert (await arcade.cache.table(table)).clocks.left == (50, 60)

    run(story())


def test_the_sweep_ends_tournament_games_by_who_has_come_and_allows_for_downtime(engine, watch):
    async def story():
        arcade = Arcade(engine)
        empty, half = [await seated(arcade, Terms(event="cup")) for _ in range(2)]
        await arcade.play.look(half, "ben")
        await watch.run(30, arcade)
        watch.now += 900
        await sweep(arcade)
        assert await due_at(arcade, empty) == watch.now + 30
        await watch.run(31, arcade)
        assert await answer(arcade.play.move(half, "ann", None, "0", 0)) == "game-over"
        await sweep(arcade)
        outcomes = [(await arcade.cache.table(table)).outcome for table in (empty, half)]
        assert outcomes == [(None, "time"), (1, "time")]

    run(story())


def test_the_sweep_closes_unjoined_and_abandoned_tables_but_not_under_a_player(
    engine, watch, monkeypatch
):
    for name in ("BEAT_SECONDS", "GAP_SECONDS"):
        monkeypatch.setattr(uptime, name, 3600)

    async def story():
        arcade = Arcade(engine)
        unjoined = (await arcade.play.open("ann", "cards", {}, "friend")).id
        left, kept = await seated(arcade), await seated(arcade)
        frames = arcade.broadcaster.frames(kept, Connection("ben"), None)
        await anext(frames)
        await watch.run(25 * 3600, arcade)
        await sweep(arcade)
        outcomes = [(await arcade.cache.table(table)).outcome for table in (unjoined, left, kept)]
        assert outcomes == [(None, "aborted"), (None, "aborted"), None]
        assert await due_at(arcade, kept) > watch.now
        await frames.aclose()
        await watch.run(600, arcade)
        await sweep(arcade)
        assert (await arcade.cache.table(kept)).outcome == (None, "aborted")

    run(story())


def test_a_rematch_accepted_on_two_processes_at_once_opens_one_table(engine):
    async def story():
        first, second = Arcade(engine), Arcade(engine)
        table = await seated(first, Terms("3+2"))
        await first.play.resign(table, "ann", None)
        await first.play.rematch(table, "ann", None)
        both = await asyncio.gather(*(a.play.rematch(table, "ben", None) for a in (first, second)))
        (again,) = {each.rematch for each in both}
        assert len(await first.database.read(lambda db: db.execute(select(tables)).all())) == 2
        assert (await second.cache.table(again)).terms == Terms("3+2")

    run(story())


def test_chat_is_forgotten_after_thirty_days(engine, watch):
    async def story():
        arcade = Arcade(engine)
        table = await seated(arcade)
        await arcade.chat.say(table, "ann", "old", None)
        watch.now += chat.KEPT_SECONDS
        await arcade.chat.say(table, "ben", "new", None)
        watch.now += 1
        await arcade.chat.forget_old()
        assert [line["text"] for line in (await arcade.chat.talk(table, "ann"))["lines"]] == ["new"]

    run(story())
