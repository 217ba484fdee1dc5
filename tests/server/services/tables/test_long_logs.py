"""A long log costs time in proportion to its length, and never holds the event loop."""

import asyncio
import random
from contextlib import aclosing

import paperpitch
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.tables.connection import Connection
from paperpitch.server.tables.events import Event, Moved, Opened, TakenBack
from paperpitch.server.tables.table import unfold
from tests.server.services.tables.watch import run

OPTIONS = {"width": 60, "height": 60, "goals": 10}


def long_log(moves, takebacks):
    rng, states = random.Random(1), [paperpitch.new("longline", **OPTIONS)]
    facts = [Opened("longline", states[0].options.as_dict(), "ann", ["ann", "ann"], "none")]
    for number in range(moves):
        state = states[-1]
        move = state.random_move(rng)
        facts.append(Moved(state.mover(), move))
        states.append(state.play(move))
        if number >= moves - 2 * takebacks and number % 2:
            states.pop()
            facts.append(TakenBack(len(states) - 1))
    return [Event(seq, 1.0, fact) for seq, fact in enumerate(facts, 1)], states[-1]


async def stored(arcade, events):
    for table, event in zip(unfold("t", events), events, strict=True):
        assert await arcade.log.append(table, event)


def test_all_who_ask_for_a_table_share_one_load_that_replays_few_moves_twice(engine, monkeypatch):
    events, final = long_log(400, 100)
    played = []

    async def story():
        arcade = Arcade(engine)
        await stored(arcade, events)
        play = type(final)._play
        monkeypatch.setattr(type(final), "_play", lambda *a: played.append(1) or play(*a))
        tables = await asyncio.gather(*(arcade.cache.table("t") for _ in range(5)))
        assert [table.state for table in tables] == [final] * 5

    run(story())
    assert 400 <= len(played) <= 400 + 100 * 15


def test_other_tables_are_served_while_a_socket_resumes_from_the_start(engine):
    events, _ = long_log(600, 0)

    async def story():
        arcade = Arcade(engine)
        await stored(arcade, events)
        sent, seen_by_others = [], set()

        async def other_work():
            while True:
                seen_by_others.add(len(sent))
                await asyncio.sleep(0)

        other = asyncio.create_task(other_work())
        async with aclosing(arcade.broadcaster.frames("t", Connection("ann"), 0)) as frames:
            while (frame := await anext(frames))["type"] == "event":
                sent.append(frame["seq"])
        other.cancel()
        assert sent == list(range(1, 602))
        assert len(seen_by_others) > 10

    run(story())
