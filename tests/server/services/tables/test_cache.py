import asyncio
import random
from contextlib import aclosing
from dataclasses import replace

import orjson

import paperpitch
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.tables import cache as cache
from paperpitch.server.services.tables.connection import Connection
from paperpitch.server.store.access import Database
from paperpitch.server.store.database import open_database
from paperpitch.server.store.log import EventLog
from paperpitch.server.tables.events import Event, Opened
from paperpitch.server.tables.moving import moved
from paperpitch.server.tables.table import Table
from paperpitch.server.tables.view import steps_view, table_view
from tests.server.services.tables.watch import answer


def test_an_idle_table_leaves_memory_unless_watched_and_comes_back_whole(engine, monkeypatch):
    monkeypatch.setattr(cache, "_IDLE_SECONDS", -1)

    async def story():
        arcade = Arcade(engine)
        idle, watched = [await arcade.play.open("ann", "bounce", {}, "screen") for _ in range(2)]
        await arcade.play.move(idle.id, "ann", 0, "0", 0)
        before = table_view(await arcade.cache.table(idle.id), "ann")
        async with aclosing(
            arcade.broadcaster.frames(watched.id, Connection("bob"), None)
        ) as frames:
            await anext(frames)
            arcade.cache.forget_idle()
            assert len(arcade.cache) == 1
        arcade.cache.forget_idle()
        assert (len(arcade.cache), arcade.broadcaster.sockets) == (0, 0)
        assert table_view(await arcade.cache.table(idle.id), "ann") == before

    asyncio.run(story())


def test_a_reader_that_falls_behind_still_gets_each_event_once_and_in_order(engine):
    seen, keeps_up = [], True

    def shortcut(frame):
        if keeps_up:
            seen.append(orjson.loads(frame))
        return keeps_up

    async def story():
        nonlocal keeps_up
        arcade, reading = Arcade(engine), asyncio.Event()
        table = await arcade.play.open("ann", "bounce", {"width": 20, "height": 30}, "screen")

        async def read():
            async for frame in arcade.broadcaster.frames(table.id, Connection("ann", shortcut), 0):
                await reading.wait()
                seen.append(frame)

        reader = asyncio.create_task(read())
        zigzag = "2" * 9 + "0" + "6" * 18 + "0" + "2" * 18
        for count, move in enumerate(zigzag):
            keeps_up = not 5 <= count < 42
            reading.set() if keeps_up else reading.clear()
            await arcade.play.move(table.id, "ann", count % 2, move, count // 2)
        while not any(frame["type"] == "event" and frame["seq"] == 48 for frame in seen):
            await asyncio.sleep(0.01)
        reader.cancel()

    asyncio.run(asyncio.wait_for(story(), 300))
    assert [frame["seq"] for frame in seen if frame["type"] == "event"] == list(range(1, 49))


def test_moves_that_arrive_while_one_is_being_stored_wait_for_it(engine):
    async def story():
        play = Arcade(engine).play
        table = await play.open("ann", "bounce", {}, "screen")
        await play.uptime.beat()
        first = play.move(table.id, "ann", 0, "0", 0)
        rival = play.move(table.id, "ann", 0, "1", 0)
        reply = play.move(table.id, "ann", 1, "2", 0)
        assert await first == {"seat": 0, "number": 0, "seq": 2}
        assert await answer(rival) == "wrong-number"
        assert await reply == {"seat": 1, "number": 0, "seq": 3}

    asyncio.run(story())


def test_opening_a_game_of_500_flicks_simulates_nothing(tmp_path, monkeypatch):
    engine, rng = open_database(str(tmp_path / "games.db")), random.Random(1)
    state = paperpitch.new("paperball", ending="timed", flicks=500)
    events = [Event(1, 0.0, Opened("paperball", dict(state.options), "ann", ["ann", "ann"]))]
    while state.to_move:
        seat = state.to_move[0]
        move = state.random_move(rng, seat)
        state = state.play(move, seat)
        events.append(Event(len(events) + 1, 0.0, moved(seat, move, state)))

    async def story():
        log, table = EventLog(Database(engine)), Table.opened("t", events[0])
        await asyncio.gather(*(log.append(replace(table, seq=e.seq), e) for e in events))
        arcade = Arcade(engine)
        monkeypatch.delattr(type(arcade.workers), "simulate")
        monkeypatch.delattr("paperpitch.game.paperball.rules.handling.flicked")
        table = await arcade.cache.table("t")
        async with aclosing(arcade.broadcaster.frames("t", Connection("ann"), table.seq)) as frames:
            assert (await anext(frames))["seq"] == len(events)
        return table

    table = asyncio.run(story())
    assert (table.state.view(), table.state.turns) == (state.view(), 500)
    assert steps_view(table)[-1]["seq"] == len(events)
