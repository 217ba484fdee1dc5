"""Nobody loses a game that they never saw, or pays for time in which they could not move."""

import random
from contextlib import aclosing

import pytest

import paperpitch
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.tables.connection import Connection
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tables.view import table_view
from tests.server.services.tables.watch import answer, run, sweep


async def seen(arcade, table, player="ann"):
    return table_view(await arcade.cache.table(table), player)


async def move_at_random(arcade, table_id, seat):
    table = await arcade.cache.table(table_id)
    move = table.state.random_move(random.Random(1), seat)
    await arcade.play.move(table_id, table.seats[seat], seat, move, table.next_numbers[seat])


def in_this_process(arcade):
    async def simulate(_game, job, *arguments):
        return job(*arguments)

    arcade.workers.simulate = simulate
    return arcade


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_claim_against_a_host_who_left_to_send_the_link_aborts(engine, watch, game):
    async def story():
        arcade = in_this_process(Arcade(engine))
        table = await arcade.play.open("ann", game, {}, "friend", Terms("5s/move"))
        table = await arcade.play.sit(table.id, "ben")
        (friend,) = table.held_by("ben")
        if friend in table.to_move:
            await move_at_random(arcade, table.id, friend)
        await watch.run(6, arcade)
        assert (await arcade.play.claim(table.id, "ben", None)).outcome == (None, "aborted")

    run(story())


def test_a_clock_starts_when_its_player_comes_and_a_hidden_tab_is_not_coming(engine, watch):
    async def story():
        arcade = Arcade(engine)
        table = (await arcade.play.open_between(["ann", "ben"], "bounce", {}, Terms("1+0"))).id
        await watch.run(30, arcade)
        await arcade.play.look(table, "ann", away=True)
        assert (await seen(arcade, table))["clocks"]["running"] == []
        await arcade.play.look(table, "ann")
        await watch.run(4, arcade)
        await move_at_random(arcade, table, 0)
        assert (await seen(arcade, table))["clocks"]["left"] == (56, 60)
        assert (await arcade.play.abort(table, "ann")).outcome == (None, "aborted")

    run(story())


@pytest.mark.parametrize("game", ["cards", "paperball"])
def test_on_one_screen_each_pays_only_for_their_own_secret_choice(engine, watch, game):
    async def story():
        arcade = in_this_process(Arcade(engine))
        table = (await arcade.play.open("ann", game, {}, "screen", Terms("1+0"))).id
        await watch.run(50, arcade)
        await move_at_random(arcade, table, 0)
        await watch.run(20, arcade)
        assert await answer(arcade.play.claim(table, "ann", 0)) == "not-late"
        assert (await seen(arcade, table))["clocks"]["running"] == []
        for _ in range(2):
            await arcade.play.attend(table, "ann")
            await watch.run(2, arcade)
        await move_at_random(arcade, table, 1)
        assert (await seen(arcade, table))["clocks"]["left"] == (10, 56)

    run(story())


def test_a_takeback_takes_its_increment_back_too(engine, watch):
    async def story():
        arcade = Arcade(engine)
        table = (await arcade.play.open("ann", "bounce", {}, "screen", Terms("1+30"))).id
        for _ in range(3):
            await move_at_random(arcade, table, 0)
            await arcade.play.takeback(table, "ann", 0, None)
        assert (await seen(arcade, table))["clocks"]["left"] == (60, 60)

    run(story())


async def with_a_rematch_offered(arcade):
    table = (await arcade.play.open_between(["ann", "ben"], "bounce", {})).id
    await arcade.play.resign(table, "ann", None)
    await arcade.play.rematch(table, "ann", None)
    return table


def test_a_rematch_offer_does_not_outlive_its_makers_server(engine, watch):
    async def story():
        killed = Arcade(engine)
        table = await with_a_rematch_offered(killed)
        watch.now += 3
        after = await Arcade(engine).play.rematch(table, "ben", None)
        assert (after.rematch, after.offers) == (None, {"rematch": 1})

    run(story())


def test_a_rematch_offer_lapses_unless_its_maker_has_a_socket(engine, watch):
    async def story():
        arcade = Arcade(engine)
        gone, kept = [await with_a_rematch_offered(arcade) for _ in range(2)]
        async with aclosing(arcade.broadcaster.frames(kept, Connection("ann"), None)) as frames:
            await anext(frames)
            await watch.run(21, arcade)
            await sweep(arcade)
            assert [(await seen(arcade, t))["offers"] for t in (gone, kept)] == [{}, {"rematch": 0}]

    run(story())
