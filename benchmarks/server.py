"""One server process under load, on loopback.

    python benchmarks/server.py [--quick]           200 busy tables, against boardgame.io
    python benchmarks/server.py --crowd [--quick]   5,000 tables that move every 10 seconds

Both servers play the same whole games of Paper Soccer, a step a move, for the same generator. They
take turns, and each one's first round only warms it up. Opening the tables is not timed. A move's
latency runs from its sending until both players have it. Ours is on disk by then; boardgame.io
keeps its games in memory. It is installed from npm into `build/`, on the first run.
Flags that are not listed here go to `paperpitch serve`.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import resource
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import uvloop
from load.generator import Table, scripts
from load.servers import Arcade, Peer

BUILD = Path(__file__).resolve().parent.parent / "build"


def fsync_milliseconds(folder):
    """The median time to append a page to a file and have it on disk."""
    times = []
    with (folder / "fsync").open("wb", buffering=0) as file:
        for _ in range(200):
            started = time.perf_counter()
            file.write(os.urandom(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - started)
    return round(1000 * statistics.median(times), 2)


async def seated(server, games):
    tables = [Table(script) for script in games]
    for start in range(0, len(tables), 20):
        await asyncio.gather(*map(server.seat, tables[start : start + 20]))
    return tables


class Tally:
    def __init__(self):
        self.latencies = []
        self.seconds = self.server_seconds = self.generator_seconds = 0

    async def measure(self, server, tables, play):
        # A collection in the generator would be counted as the server's latency.
        gc.disable()
        before = time.perf_counter(), server.cpu_seconds(), time.process_time()
        await asyncio.wait_for(asyncio.gather(*map(play, tables)), 600)
        self.seconds += time.perf_counter() - before[0]
        self.server_seconds += server.cpu_seconds() - before[1]
        self.generator_seconds += time.process_time() - before[2]
        gc.enable()
        self.latencies += [latency for table in tables for latency in table.latencies]

    def figures(self):
        moves = len(self.latencies)
        centiles = statistics.quantiles(self.latencies, n=100)
        return {
            "moves": moves,
            "moves_a_second": round(moves / self.seconds),
            "p50_ms": round(1000 * centiles[49], 1),
            "p99_ms": round(1000 * centiles[98], 1),
            "cpu_us_a_move": round(1e6 * self.server_seconds / moves),
            "generator_cores": round(self.generator_seconds / self.seconds, 2),
        }


async def race(servers, rounds):
    games = scripts(200, seed=1)
    tallies = {server.name: Tally() for server in servers}
    for lap in range(1 + rounds):
        for server in servers:
            tables = await seated(server, games)
            tally = tallies[server.name] if lap else Tally()
            await tally.measure(server, tables, Table.play_through)
            for table in tables:
                assert all(server.is_over(player.last_update) for player in table.players)
                await table.leave()
    return {name: tally.figures() for name, tally in tallies.items()}


async def crowd(server, count, pause, seconds):
    games, rng = scripts(50, seed=1), random.Random(1)
    tables = await seated(server, [games[index % len(games)] for index in range(count)])
    start, tally = time.perf_counter() + 1, Tally()

    def play(table):
        return table.play_slowly(start + rng.uniform(0, pause), pause, round(seconds / pause))

    await tally.measure(server, tables, play)
    size = {"tables": count, "sockets": 2 * count, "megabytes": round(server.megabytes())}
    return {server.name: {**size, **tally.figures()}}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--quick", action="store_true", help="one round, or a tenth of the crowd")
    parser.add_argument("--crowd", action="store_true")
    parser.add_argument("--pause", type=float, default=10, help="between a table's moves, in s")
    parser.add_argument("--alone", action="store_true", help="without boardgame.io")
    parser.add_argument("--folder", type=Path, default=BUILD, help="on the disk to be measured")
    given, flags = parser.parse_known_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    given.folder.mkdir(exist_ok=True)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=given.folder)))
        if given.crowd:
            # The whole crowd comes from one address.
            flags += ["--limit=sockets=20000", "--limit=tables=20000", "--limit=requests=100000"]
        servers = [stack.enter_context(Arcade(folder, *flags))]
        servers[0].await_warm_up()
        if given.crowd:
            count, seconds = (500, 20) if given.quick else (5000, 60)
            figures = uvloop.run(crowd(servers[0], count, given.pause, seconds))
        else:
            if not given.alone:
                servers.append(stack.enter_context(Peer(folder, BUILD / "peer")))
            figures = uvloop.run(race(servers, 1 if given.quick else 3))
        fsync = fsync_milliseconds(folder)
    for name, own in figures.items():
        print(
            f"{name}: {own['moves_a_second']:,} moves a second, p50 {own['p50_ms']} ms,"
            f" p99 {own['p99_ms']} ms; the generator used {own['generator_cores']} cores"
        )
    print(f"an fsync on this disk takes {fsync} ms")
    if Peer.name in figures:
        ours, theirs = (figures[kind.name]["moves_a_second"] for kind in (Arcade, Peer))
        figures["ratio"] = round(ours / theirs, 2)
    print(json.dumps({**figures, "fsync_ms": fsync}))


if __name__ == "__main__":
    main()
