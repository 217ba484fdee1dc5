"""Whether a table with a very long log holds up another.

    python benchmarks/long_log.py

A 60×60 table of Long Line with 200 takebacks is written to a new database. Each round starts a
server on it, and a socket resumes the table from its first event, which loads it. Meanwhile another
table plays Paper Soccer, a move every 10 ms. The load's CPU time is then measured on its own.
"""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import time
from pathlib import Path

import uvloop
from load.generator import Player, Table, scripts
from load.servers import Arcade

import paperpitch
from paperpitch.server.services import arcade
from paperpitch.server.store.database import open_database
from paperpitch.server.tables.events import Event, Moved, Opened, TakenBack
from paperpitch.server.tables.table import unfold

TAKEBACKS = 200
PAUSE_SECONDS = 0.01


def long_log(moves):
    """Random lines that never end the game. The takebacks come last, where they cost most."""
    rng = random.Random(1)
    state = paperpitch.new("longline", width=60, height=60, goals=10)
    facts = [Opened("longline", state.options.as_dict(), "ann", ["ann", "ann"], "none")]
    while len(facts) <= moves:
        move = state.random_move(rng)
        if state.play(move).outcome:
            break
        facts.append(Moved(state.mover(), move))
        state = state.play(move)
    standing = len(facts) - 1
    again = next(move for move in state.legal_moves() if not state.play(move).outcome)
    facts += [Moved(state.mover(), again), TakenBack(standing)] * TAKEBACKS
    return [Event(seq, time.time(), fact) for seq, fact in enumerate(facts, 1)]


async def store(engine, events):
    log = arcade.Arcade(engine).log
    for table, event in zip(unfold("long", events), events, strict=True):
        await log.append(table, event)


async def load_seconds(engine):
    cache = arcade.Arcade(engine).cache
    started = time.process_time()
    await cache.table("long")
    return time.process_time() - started


class Resumer(Player):
    def hear(self, frame):
        if frame.startswith(b'{"type":"heartbeat"'):
            self.greet()


async def latencies_while_resuming(server):
    games = scripts(40, seed=1)
    tables = [Table(script) for script in games]
    for table in tables:
        await server.seat(table)
    url = f"ws://{server.address}/api/tables/long/socket?after=0"
    resumed = asyncio.create_task(Resumer(Table([])).connect(url))
    for table in tables:
        if not resumed.done():
            await table.play_slowly(time.perf_counter(), PAUSE_SECONDS, len(table.script))
    await resumed
    return [latency for table in tables for latency in table.latencies]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--moves", type=int, default=2869, help="before the takebacks, at most")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    events, latencies = long_log(given.moves), []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        engine = open_database(str(folder / "games.db"))
        asyncio.run(store(engine, events))
        for _ in range(given.rounds):
            with Arcade(folder, "--no-warm-up", "--limit=all=off") as server:
                latencies += uvloop.run(latencies_while_resuming(server))
        loads = [asyncio.run(load_seconds(engine)) for _ in range(given.rounds)]
        engine.dispose()
    figures = {
        "events": len(events),
        "takebacks": TAKEBACKS,
        "load_cpu_s": round(statistics.median(loads), 3),
        "other_moves": len(latencies),
        "other_p99_ms": round(1000 * statistics.quantiles(latencies, n=100)[98], 1),
        "other_worst_ms": round(1000 * max(latencies), 1),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
