"""Games on two servers, while the servers, Redis, PostgreSQL and the sockets keep failing.

    python -m tests.server.faults.run --faults 100 --seed 1

The seed fixes the faults, their order and their pauses. Where each one lands is up to the machine.
"""

import argparse
import asyncio
import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import httpx

from paperpitch import registry
from paperpitch.server.store.database import open_database
from tests.backends import PostgreSQL, Redis
from tests.server.faults import verdict
from tests.server.faults.client import Client
from tests.server.services.players.people import account
from tests.serving import PATIENCE, Guest, Server

KINDS = ("first server", "second server", "redis", "postgresql", "sockets")
_MOVES_BETWEEN_FAULTS = 20


class Lane:
    """Two accounts, who play one game after another: for chips, or the first against a computer."""

    def __init__(self, servers, terms, rng, hurry):
        self._hurry = hurry
        self._servers = servers
        self._terms = terms
        self._rng = rng
        self.people = [account(servers[0]), account(servers[1])]
        self.games = {}

    async def play_until(self, calm):
        while not self.games or not calm.is_set():
            opened = await self._ask(self.people[0], "POST", "/api/tables", self._terms)
            await self.play(opened["id"])

    async def play(self, table):
        people = self.people[: 1 if "opponent" in self._terms else 2]
        await self._ask(people[-1], "POST", f"/api/tables/{table}/seats")
        self.games[table] = [
            Client(guest, table, self._servers, self._rng, self._hurry) for guest in people
        ]
        await asyncio.gather(*(client.play() for client in self.games[table]))

    async def _ask(self, guest, method, path, body=None):
        while True:
            address = self._rng.choice(self._servers).url + path
            try:
                answer = await asyncio.to_thread(guest.request, method, address, json=body)
                if answer.status_code != 503:
                    assert answer.is_success, answer.text
                    return answer.json()
            except httpx.TransportError:
                pass
            await asyncio.sleep(0.2)


class Storm:
    def __init__(self, servers, redis, postgresql, lanes, rng, hurry):
        self._hurry = hurry
        self._victims = dict(zip(KINDS, [*servers, redis, postgresql], strict=False))
        self._lanes = lanes
        self._rng = rng
        self.struck = Counter()
        self.calm = asyncio.Event()

    async def rage(self, faults):
        kinds = [KINDS[number % len(KINDS)] for number in range(faults)]
        self._rng.shuffle(kinds)
        for kind in kinds:
            # Flat out, so that the fault finds moves under way; then slowly, to let it mend.
            self._hurry.set()
            await self._await_moves()
            await asyncio.sleep(self._rng.uniform(0, 0.2))
            self._hurry.clear()
            await self._strike(kind, self._rng.uniform(0, 1))
            self.struck[kind] += 1
            print(f"fault {self.struck.total()}: {kind}; {self._moves()} moves", file=sys.stderr)
        self._hurry.set()
        self.calm.set()

    async def _await_moves(self):
        enough = self._moves() + _MOVES_BETWEEN_FAULTS
        async with asyncio.timeout(PATIENCE):
            while self._moves() < enough:
                await asyncio.sleep(0.05)

    async def _strike(self, kind, seconds):
        if kind == "sockets":
            for client in clients_of(self._lanes):
                client.drop()
            return
        victim = self._victims[kind]
        if isinstance(victim, Server):
            await asyncio.to_thread(victim.kill)
            assert "Traceback" not in victim.output, victim.output
        else:
            await asyncio.to_thread(victim.stop)
        await asyncio.sleep(seconds)
        await asyncio.to_thread(victim.start)

    def _moves(self):
        return sum(len(client.acknowledged) for client in clients_of(self._lanes))


def clients_of(lanes):
    return [client for lane in lanes for clients in lane.games.values() for client in clients]


async def _weather(storm, faults, lanes, server, engine):
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(storm.rage(faults))
        playing = [tasks.create_task(lane.play_until(storm.calm)) for lane in lanes]
        await storm.calm.wait()
        async with asyncio.timeout(2 * PATIENCE):
            await asyncio.wait(playing)
    # A table whose opening was never answered is played out too.
    for table in verdict.table_ids(engine) - {table for lane in lanes for table in lane.games}:
        for lane in lanes:
            seats = lane.people[0].at(server).look(table)["seats"]
            if any(seat and seat["yours"] for seat in seats):
                await lane.play(table)


def run(folder, faults, seed, lanes_terms):
    rng = random.Random(seed)
    with PostgreSQL() as postgresql, Redis() as redis:
        database = postgresql.new_database()
        # These players are quicker than any sixty people.
        flags = ["--redis", redis.url, "--limit", "tables=off"]
        with (
            Server(folder / "first", *flags, database=database) as first,
            Server(folder / "second", *flags, database=database) as second,
        ):
            servers, hurry = [first, second], asyncio.Event()
            lanes = [
                Lane(servers, terms, random.Random(rng.random()), hurry) for terms in lanes_terms
            ]
            storm = Storm(servers, redis, postgresql, lanes, rng, hurry)
            engine = open_database(database)
            engine.dispose()  # Its connection would not outlive the faults.
            asyncio.run(_weather(storm, faults, lanes, first, engine))
            figures = verdict.checked(engine, lanes)
            engine.dispose()
            assert "Traceback" not in first.output + second.output, first.output + second.output
            assert all(Guest(server).get("/readyz").is_success for server in servers)
    resent = sum(client.resent for client in clients_of(lanes))
    return {"faults": dict(storm.struck), **figures, "resent": resent}


STAKED = [{"game": game, "stake": 1, "rated": True} for game in registry.names()]
AGAINST_COMPUTERS = [{"game": game, "opponent": "random"} for game in ("bounce", "cards")]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(run(Path(folder), given.faults, given.seed, STAKED + AGAINST_COMPUTERS)))


if __name__ == "__main__":
    main()
