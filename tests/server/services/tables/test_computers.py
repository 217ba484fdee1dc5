import asyncio
import os
import signal
import time
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.runtime import workers
from paperpitch.server.services.runtime.thinking import Thinking, share_of_time
from paperpitch.server.services.tables import computers
from paperpitch.server.services.tables.connection import Connection
from paperpitch.server.store.access import Database, Unavailable
from paperpitch.server.store.database import open_database
from paperpitch.server.store.log import EventLog
from paperpitch.server.tables.events import Event, Opened
from paperpitch.server.tables.table import Table
from tests.serving import PATIENCE


@pytest.fixture
def engine(tmp_path):
    return open_database(str(tmp_path / "games.db"))


def run(story):
    asyncio.run(asyncio.wait_for(story, PATIENCE))


async def left_with_the_computer_to_move(engine, at):
    opened = Event(1, at, Opened("bounce", {}, "ann", ["greedy", "ann"]))
    await EventLog(Database(engine)).append(Table.opened("t", opened), opened)


async def first_move(engine):
    while not (moves := await EventLog(Database(engine)).events("t", after=1)):
        await asyncio.sleep(0.05)
    return moves[0]


def test_a_turn_that_an_earlier_server_left_undone_is_played(engine):
    async def story():
        await left_with_the_computer_to_move(engine, time.time())
        async with Arcade(engine).running(warm_up=False):
            assert (await first_move(engine)).fact.move in ("7", "0", "1")

    run(story())


def test_the_computer_waits_until_the_last_move_has_been_watched(engine, monkeypatch):
    """The wait is an hour, so no slow start can pass for it."""
    waits = []

    async def note(seconds):
        waits.append(seconds)

    async def story():
        arcade = Arcade(engine)
        await left_with_the_computer_to_move(engine, time.time() + 3600)
        monkeypatch.setattr(computers, "asyncio", SimpleNamespace(sleep=note))
        arcade.computers.tasks.start("t")
        await first_move(engine)
        arcade.workers.close()

    run(story())
    (wait,) = waits
    assert 3600 - PATIENCE < wait <= 3600


def test_people_and_simulations_go_on_while_every_thinker_is_busy(engine, monkeypatch):
    monkeypatch.setattr(workers, "_THINKERS", 1)
    monkeypatch.setattr(workers.Workers, "warmed", lambda *_: asyncio.sleep(0))

    async def story():
        arcade = Arcade(engine)
        async with arcade.running(warm_up=False):
            thinking = asyncio.create_task(arcade.workers.thinkers.run(time.sleep, 2 * PATIENCE))
            table = await arcade.play.open("ann", "bounce", {}, "screen")
            assert (await arcade.play.move(table.id, "ann", 0, "0", 0))["seq"] == 2
            assert await arcade.workers.compute("bounce", os.getpid) != os.getpid()
            assert not thinking.done()
            thinking.cancel()

    run(story())


def test_a_table_hears_that_its_game_is_compiling_and_then_that_it_is_ready(engine):
    async def story():
        arcade = Arcade(engine)
        async with arcade.running(warm_up=False):
            table = await arcade.cache.open(Opened("bounce", {}, "ann", ["ann", "level1"]))
            async with aclosing(
                arcade.broadcaster.frames(table.id, Connection("ann"), None)
            ) as frames:
                assert (await anext(frames))["compiling"]
                while (await anext(frames))["compiling"]:
                    pass
            assert not arcade.workers.is_compiling_for(table)

    run(story())


def test_a_dead_worker_is_replaced_and_a_job_that_always_kills_it_is_given_up():
    async def story():
        pool = workers.AsyncPool(1)
        first = await pool.run(os.getpid)
        os.kill(first, signal.SIGTERM)
        assert await pool.run(os.getpid) != first
        with pytest.raises(Unavailable):
            await pool.run(os._exit, 1)
        pool.close()

    run(story())


def test_level_5_has_its_second_unless_the_queue_would_be_late():
    assert share_of_time([1.7, 1.7], workers=2, now=0) == 1
    assert share_of_time([1.7] * 30, workers=2, now=0.2) == pytest.approx(0.1)
    assert share_of_time([1.7] * 30, workers=2, now=5) > 0


def test_only_level_5_is_hurried_and_the_tables_are_told():
    given = []

    class Pool:
        async def run(self, job, state, seat, level, seed, seconds):
            given.append((level, seconds))
            await asyncio.sleep(0)

    async def story():
        thinking = Thinking(Pool(), workers=1)
        await thinking.choose(None, 0, 5)
        assert not thinking.hurried
        await asyncio.gather(*(thinking.choose(None, 0, level) for level in [2, 5] * 5))
        assert thinking.hurried

    run(story())
    assert given[:2] == [(5, 1), (2, None)]
    assert given[2][1] < 0.2
