"""A process that was frozen finds Redis again, and can be stopped."""

import asyncio
import logging
import time

from paperpitch.server.services.runtime import redis_pubsub as redis_pubsub
from paperpitch.server.services.runtime.redis_pubsub import RedisPubSub


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


async def stop(tasks):
    while running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running, timeout=0.1)


def test_news_crosses_again_after_each_pause_of_the_process(redis, monkeypatch, caplog):
    for name, seconds in {"LIFE": 0.3, "HEARTBEAT": 0.05, "RETRY": 0.01}.items():
        monkeypatch.setattr(redis_pubsub, f"_{name}_SECONDS", seconds)
    caplog.set_level(logging.INFO)

    async def story():
        first, second, heard = RedisPubSub(redis.url), RedisPubSub(redis.url), []

        def crosses(message):
            first.tell_others("paused", message)
            return message in heard

        tasks = [asyncio.create_task(pubsub.run()) for pubsub in (first, second)]
        try:
            with second.listening("paused", heard.append):
                await until(lambda: crosses(b"before"))
                for pause in range(3):
                    await asyncio.sleep(0.12)
                    caplog.clear()
                    time.sleep(0.4)
                    await until(lambda: caplog.text.count("Redis is back.") >= 2)
                    await until(lambda pause=pause: crosses(b"after %d" % pause))
                    assert "Redis cannot be reached" in caplog.text
        finally:
            await stop(asyncio.all_tasks() - {asyncio.current_task()})
        assert all(task.cancelled() for task in tasks)

    asyncio.run(story())


def test_a_task_that_drops_a_cancellation_is_still_stopped_with_its_group():
    from paperpitch.server.services.runtime.cancelling import run_together

    steps = []

    async def stubborn():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            steps.append("dropped")
        try:
            await asyncio.Event().wait()
        finally:
            steps.append("stopped")

    async def failing():
        raise OSError("no line")

    async def story():
        (error,) = await asyncio.gather(run_together(stubborn(), failing()), return_exceptions=True)
        assert (str(error), steps) == ("no line", ["dropped", "stopped"])

    asyncio.run(story())
