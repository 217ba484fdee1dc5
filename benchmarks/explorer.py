"""How fast games are indexed, and how fast the arcade's explorer answers.

    python benchmarks/explorer.py FOLDER

Every file of the folder is read and indexed in a new process, once and then ten times over. The
same games are then stored as a server's listed games, and a client walks down the most played lines
over HTTP.
"""

import argparse
import json
import resource
import statistics
import tempfile
import time
from pathlib import Path

import httpx
from load.servers import Arcade

from paperpitch import records
from paperpitch.collection import Explorer
from paperpitch.pool import ProcessPool
from paperpitch.server.services.analysis.openings import Source, indexed
from paperpitch.server.store import openings
from paperpitch.server.store.database import open_database

LINES, DEPTH = 5, 12


def games_in(folder):
    for file in sorted(folder.glob("*.pgn")):
        yield from records.scan_file(file)


def indexing(folder, times):
    started = time.perf_counter()
    explorer = Explorer(game for _ in range(times) for game in games_in(folder))
    return {
        "games": len(explorer),
        "seconds": round(time.perf_counter() - started, 1),
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }


def store(folder, database):
    engine = open_database(str(database))
    sources = [
        Source(str(n), 0, records.write(game), []) for n, game in enumerate(games_in(folder))
    ]
    for first in range(0, len(sources), 1000):
        with engine.begin() as connection:
            openings.add(connection, openings.LISTED, indexed(sources[first : first + 1000]))
    engine.dispose()


def steps(address):
    """Milliseconds for each step. The start, which every game passes through, is the slowest."""
    with httpx.Client(base_url=f"http://{address}", trust_env=False) as client:
        client.post("/positions/openings", json={"game": "cards", "among": "listed"})
        for line in range(LINES):
            moves = []
            for depth in range(DEPTH):
                started = time.perf_counter()
                body = {"game": "bounce", "among": "listed", "moves": moves}
                found = client.post("/positions/openings", json=body).raise_for_status().json()
                yield 1000 * (time.perf_counter() - started)
                chosen = found[0 if depth else line]
                moves.append({"seat": chosen["seat"], "text": chosen["move"]})


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="of Paper Soccer games, in .pgn files")
    folder, figures = parser.parse_args().folder, {}
    for name, times in (("once", 1), ("ten_times", 10)):
        with ProcessPool(1) as pool:
            figures[name] = pool.submit(indexing, folder, times).result()
    figures["ratio"] = round(figures["ten_times"]["seconds"] / figures["once"]["seconds"], 1)
    with tempfile.TemporaryDirectory() as name:
        store(folder, Path(name, "games.db"))
        with Arcade(Path(name), "--no-warm-up") as server:
            times = list(steps(server.address))
    figures["step_ms"] = {
        "median": round(statistics.median(times), 1),
        "most": round(max(times), 1),
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
