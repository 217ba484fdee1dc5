"""Time that a test moves by hand, for services on a real database."""

import asyncio
import time

from paperpitch.server.services.runtime import uptime
from paperpitch.server.tables.refusal import Refused
from tests.serving import PATIENCE


class Watch:
    def __init__(self):
        self.now = 2e9

    async def run(self, seconds, *processes):
        """Lets time pass, while these processes take turns at the heartbeat."""
        for turn in range(seconds // uptime.BEAT_SECONDS):
            await processes[turn % len(processes)].play.uptime.beat()
            self.now += uptime.BEAT_SECONDS
        await processes[-1].play.uptime.beat()
        self.now += seconds % uptime.BEAT_SECONDS
        await processes[-1].play.uptime.beat()


def run(story):
    asyncio.run(asyncio.wait_for(story, PATIENCE))


async def answer(command):
    try:
        await command
    except Refused as refusal:
        return refusal.code
    return "done"


async def sweep(arcade):
    for table in await arcade.log.due(time.time()):
        await arcade.play.timekeeper.attend(table)
