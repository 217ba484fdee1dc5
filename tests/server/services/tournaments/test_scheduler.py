"""The service, on each kind of database, with no server around it."""

import asyncio
import random
import time
from functools import partial

import pytest

from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.tournaments import register
from paperpitch.server.services.tournaments.personal_data import PERSONAL_DATA
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tournaments import rounds
from paperpitch.server.tournaments.tournament import Plan

FIRST_ROUND = partial(rounds.start_round, number=1, rng=random.Random(0))


async def gathered(arcades, players, automatic=False):
    """All join at once, spread over the processes."""
    plan = Plan("", "bounce", {}, "30s/move", "swiss", 3, automatic)
    event = (await arcades[0].tournaments.create("teacher", "here", plan)).id

    def join(number):
        tournaments = arcades[number % len(arcades)].tournaments
        return tournaments.change(
            event, lambda t: register(t).join(f"p{number}", f"Player {number}")
        )

    await asyncio.gather(*map(join, range(players)))
    return event


def test_two_processes_lose_no_entrant_and_start_each_round_once(engine):
    async def run():
        arcades = Arcade(engine), Arcade(engine)
        event = await gathered(arcades, 12, automatic=True)
        await asyncio.gather(*(arcade.tournaments.change(event, FIRST_ROUND) for arcade in arcades))
        _, tournament = await arcades[0].tournaments.load(event)
        assert [len(one.boards) for one in tournament.rounds] == [6]
        for board in tournament.boards():
            await arcades[1].play.resign(board.table, board.holders[1], None)
        for seconds in (0, rounds.BREAK_SECONDS + 1):
            for arcade in arcades:
                arcade.tournaments.scheduler.now = lambda seconds=seconds: time.time() + seconds
            await asyncio.gather(*(arcade.tournaments.scheduler.attend_all() for arcade in arcades))
        _, tournament = await arcades[1].tournaments.load(event)
        assert [board.result for board in tournament.boards()] == ["1-0"] * 6 + [None] * 6
        for board in tournament.rounds[1].boards:
            assert (await arcades[0].cache.table(board.table)).seats == board.holders

    asyncio.run(run())


def test_a_crash_between_two_steps_is_made_good_by_the_next_process(engine):
    async def run():
        crashed, next_one = Arcade(engine), Arcade(engine)
        event = await gathered([crashed], 4)
        _, tournament = await crashed.tournaments.scheduler.change(event, FIRST_ROUND)
        first, second = tournament.rounds[0].boards
        await crashed.tournaments.scheduler.change(
            event, lambda t: rounds.rule(t, first.table, "0-1")
        )
        with pytest.raises(Refused, match="no such table"):
            await crashed.cache.table(first.table)
        await next_one.tournaments.scheduler.attend_all()
        assert (await next_one.cache.table(first.table)).outcome == (1, "declared")
        assert (await next_one.cache.table(second.table)).status == "playing"

    asyncio.run(run())


def test_a_correction_and_a_swap_of_phones_reach_the_table_after_a_crash(engine):
    async def run():
        crashed, next_one = Arcade(engine), Arcade(engine)
        event = await gathered([crashed], 4)
        _, tournament = await crashed.tournaments.change(event, FIRST_ROUND)
        finished, running = tournament.rounds[0].boards
        await crashed.play.resign(finished.table, finished.holders[1], None)
        await crashed.tournaments.scheduler.attend(event)

        def unheard_of(tournament):
            rounds.rule(tournament, finished.table, "0-0")
            for holder in running.holders:
                register(tournament).give_back(holder)
            for holder, number in zip(running.holders, running.seats[::-1], strict=True):
                register(tournament).join(holder, tournament.entrant(number).name)

        await crashed.tournaments.scheduler.change(event, unheard_of)
        assert (await crashed.cache.table(running.table)).seats == running.holders
        await next_one.tournaments.scheduler.attend_all()
        assert (await next_one.cache.table(finished.table)).outcome == (None, "time")
        assert (await next_one.cache.table(running.table)).seats == running.holders[::-1]
        assert (await next_one.tournaments.load(event)).tournament.unsettled() == []

    asyncio.run(run())


def test_an_event_plays_on_to_its_end_once_its_organiser_is_deleted(engine):
    async def run():
        arcade = Arcade(engine)
        event = await gathered([arcade], 4)
        await arcade.tournaments.change(event, FIRST_ROUND)
        await arcade.database.transact(lambda db: PERSONAL_DATA.erase(db, "teacher"))
        for minutes in range(3):
            _, tournament = await arcade.tournaments.scheduler.attend(event)
            for board in tournament.rounds[-1].boards:
                await arcade.play.resign(board.table, board.holders[1], None)
            await arcade.tournaments.scheduler.attend(event)
            arcade.tournaments.scheduler.now = lambda later=60 * (minutes + 1): time.time() + later
        _, tournament = await arcade.tournaments.load(event)
        assert (tournament.status, len(tournament.rounds)) == ("over", 3)

    asyncio.run(run())


def test_a_guest_who_signs_in_keeps_their_seat_and_their_event(engine):
    async def run():
        arcade = Arcade(engine)
        event = await gathered([arcade], 2)
        (board,) = (await arcade.tournaments.change(event, FIRST_ROUND)).tournament.boards()
        for guest, account in (("teacher", "ann"), (board.holders[0], "bob")):
            await arcade.database.transact(
                partial(PERSONAL_DATA.move, guest=guest, account=account)
            )
        await arcade.tournaments.scheduler.attend_all()
        assert (await arcade.cache.table(board.table)).seats == ("bob", board.holders[1])
        assert (await arcade.tournaments.organised(event, "ann")).id == event

    asyncio.run(run())


def test_one_who_wins_and_leaves_at_once_keeps_the_win(engine):
    async def run():
        arcade = Arcade(engine)
        event = await gathered([arcade], 4)
        board = (await arcade.tournaments.change(event, FIRST_ROUND)).tournament.rounds[0].boards[0]
        await arcade.play.resign(board.table, board.holders[1], None)
        _, after = await arcade.tournaments.change(
            event, lambda t: register(t).leave(board.holders[0])
        )
        assert after.rounds[0].boards[0].result == "1-0"

    asyncio.run(run())


def test_a_deleted_player_leaves_only_a_number_and_the_last_one_nothing(engine):
    async def run():
        arcade = Arcade(engine)
        event = await gathered([arcade], 2)
        await arcade.tournaments.change(event, FIRST_ROUND)
        (exported,) = await arcade.database.read(lambda db: PERSONAL_DATA.export(db, "p1"))
        assert (exported["name"], exported["organiser"]) == ("Player 1", False)
        await arcade.database.transact(lambda db: PERSONAL_DATA.erase(db, "p1"))
        _, tournament = await arcade.tournaments.load(event)
        assert "Player 1" not in repr(tournament)
        assert await arcade.tournaments.of_player("p1") == []
        await arcade.database.transact(lambda db: PERSONAL_DATA.erase(db, "teacher"))
        (kept,) = await arcade.tournaments.of_player("p0")
        assert "teacher" not in repr(kept)
        await arcade.database.transact(lambda db: PERSONAL_DATA.erase(db, "p0"))
        with pytest.raises(Refused, match="no such event"):
            await arcade.tournaments.load(event)

    asyncio.run(run())
