"""The review queue, as several processes see it. Time is passed in."""

import asyncio
import json
import time

import pytest

from paperpitch.analysis.review import Judged, Part, conclude, judge_part, sketch
from paperpitch.collection.importing import read_upload
from paperpitch.server.services.analysis import reviews as service
from paperpitch.server.services.analysis.reviewer import Reviewer
from paperpitch.server.services.analysis.uploads import Uploads
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.store import reviews as store
from paperpitch.server.store.access import Unavailable
from paperpitch.server.tables.refusal import Refused

GAME = b"1. 2 3 2. 0 65\n"


def judged(step, chance):
    return Judged(step, step + 1, step % 2, "0", chance, chance, False, False, None, None, 0, None)


class AnalysisJobs:
    """Runs jobs here and now, and judges one move a part with no engine."""

    def __init__(self):
        self.judged, self.failing = [], False

    async def run(self, job, content, name):
        assert job is read_upload
        return job(content, name)

    async def search(self, game, job, text, first=0, quick=False, learners=()):
        if job is sketch:
            return [judged(step, 0.9) for step in range(4)]
        if job is conclude:
            return Part(first, [])
        assert job is judge_part
        if self.failing:
            raise Unavailable("the worker died")
        self.judged.append((first, quick))
        return Part([judged(first, 0.5)], [])


class Process:
    def __init__(self, engine):
        arcade, self.jobs = Arcade(engine), AnalysisJobs()
        self.database = arcade.database
        self.reviews = service.Reviews(arcade, self.jobs)
        self.reviewer = Reviewer(self.database, self.jobs)
        self.uploads = Uploads(arcade, self.jobs, self.reviews.reviewer)

    async def upload(self, content):
        upload = await self.uploads.add("ann", content, "", str)
        return [game["id"] for game in (await self.uploads.listing(upload))["games"]]

    async def finish(self, now):
        while await self.reviewer.do_a_part(now):
            pass

    async def standing(self, review):
        progress = await self.reviews.progress(review)
        return progress["status"], progress["done"]


def test_a_review_whose_process_died_is_taken_up_where_it_stopped(engine):
    async def run():
        first, second, now = Process(engine), Process(engine), time.time()
        (review,) = await first.upload(GAME)
        await first.reviewer.do_a_part(now)
        held = await first.database.transact(lambda c: store.claim(c, review, "dead", now))

        await second.finish(now + store.LEASE_SECONDS - 1)
        assert await second.standing(review) == ("queued", 1)
        await second.finish(now + store.LEASE_SECONDS)
        assert await second.standing(review) == ("done", 4)
        assert [first for first, _ in second.jobs.judged] == [1, 2, 3]

        late = json.loads(held.judged) * 2
        assert not await first.database.transact(lambda c: store.advance(c, held, late, {}))
        assert await first.standing(review) == ("done", 4)

    asyncio.run(run())


def test_racing_processes_judge_no_move_twice(engine):
    async def run():
        processes = [Process(engine) for _ in range(3)]
        reviews = await processes[0].upload(GAME * 5)
        await asyncio.gather(*(process.finish(time.time()) for process in processes))
        assert sum(len(process.jobs.judged) for process in processes) == 20
        assert {await processes[1].standing(review) for review in reviews} == {("done", 4)}

    asyncio.run(run())


def test_a_single_game_goes_before_a_file_and_files_take_turns(engine):
    async def run():
        process = Process(engine)
        earlier, later = await process.upload(GAME * 4), await process.upload(GAME * 4)
        single = await process.upload(GAME)
        ahead = [(await process.reviews.progress(r))["ahead"] for r in single + earlier + later]
        assert ahead == [0, 1, 3, 5, 7, 2, 4, 6, 8]
        assert (await process.reviews.ask("ann", later[-1]))["ahead"] == 0
        await process.reviewer.do_a_part(time.time())
        assert await process.standing(later[-1]) == ("queued", 1)

    asyncio.run(run())


def test_in_a_crowd_every_game_gets_a_first_look_before_any_is_searched_in_full(engine):
    async def run():
        process = Process(engine)
        reviews = [(await process.upload(GAME))[0] for _ in range(3)]

        async def shown():
            told = [await process.reviews.progress(review) for review in reviews]
            return [(each["status"], each["sketch"], each["chances"][:4:2]) for each in told]

        for _ in reviews:
            await process.reviewer.do_a_part(time.time())
        assert process.jobs.judged == []
        await process.reviewer.do_a_part(time.time())
        assert await shown() == [("queued", True, [0.9, 0.9])] * 3
        await process.finish(time.time())
        assert await shown() == [("done", False, [0.5, 0.5])] * 3

    asyncio.run(run())


def test_a_full_queue_refuses_more_and_keeps_nothing_of_it(engine, monkeypatch):
    monkeypatch.setattr(service, "MOST_OF_FILES", 6)

    async def run():
        process = Process(engine)
        await process.upload(GAME * 4)
        with pytest.raises(Refused, match="too many games are waiting"):
            await process.upload(GAME * 4)
        assert len(await process.uploads.made_by("ann")) == 1
        await process.upload(GAME)
        await process.finish(time.time())
        await process.upload(GAME * 6)

    asyncio.run(run())


def test_a_review_that_keeps_failing_is_given_up_until_it_is_asked_for_again(engine):
    async def run():
        process, now = Process(engine), time.time()
        (review,) = await process.upload(GAME)
        process.jobs.failing = True
        for _ in range(3):
            with pytest.raises(Unavailable):
                await process.finish(now)
            now += store.LEASE_SECONDS
        await process.finish(now)
        assert await process.standing(review) == ("failed", 0)

        process.jobs.failing = False
        await process.reviews.ask("ann", review)
        await process.finish(now)
        assert await process.standing(review) == ("done", 4)

    asyncio.run(run())
