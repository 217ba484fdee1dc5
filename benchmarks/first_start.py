"""How long the first players wait, with an empty compile cache.

    python benchmarks/first_start.py [--release FOLDER]

A new server is started for each figure, and its table is opened as soon as it answers. With
--release, the same is measured for the package in that folder, such as an older `src`.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from load.servers import Arcade

ALL_IN_TURN = """
import paperpitch
for game in paperpitch.games():
    state, player = paperpitch.new(game), paperpitch.bot(game, 2)
    while state.turns < 2:
        state = state.play(player.choose(state, state.to_move[0]), state.to_move[0])
"""


@contextmanager
def new_table(game, opponent):
    with tempfile.TemporaryDirectory() as name:
        os.environ["NUMBA_CACHE_DIR"] = str(Path(name, "cache"))
        with Arcade(Path(name)) as server:
            address = f"http://{server.address}"
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as guest:
                table = guest.post("/api/tables", json={"game": game, "opponent": opponent}).json()
                yield guest, f"/api/tables/{table['id']}"


def first_flick():
    moves = [(0, "formation:2-2", 0), (1, "formation:2-2", 0), (0, "flick:3:20:50:0", 1)]
    with new_table("paperball", "screen") as (guest, path):
        began = time.monotonic()
        for seat, move, number in moves:
            body = {"seat": seat, "move": move, "number": number}
            guest.post(f"{path}/moves", json=body).raise_for_status()
        return round(time.monotonic() - began, 1)


def first_reply():
    """In Paperball, which has the most to compile. The computer picks a formation at once."""
    with new_table("paperball", "level2") as (guest, path):
        began = time.monotonic()
        while len(guest.get(path).json()["to_move"]) == 2:
            time.sleep(0.2)
        return round(time.monotonic() - began, 1)


def all_in_turn():
    """It tells how fast the machine is."""
    with tempfile.TemporaryDirectory() as name:
        env, began = os.environ | {"NUMBA_CACHE_DIR": name}, time.monotonic()
        subprocess.run([sys.executable, "-c", ALL_IN_TURN], env=env, check=True)
        return round(time.monotonic() - began, 1)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--release", metavar="FOLDER", help="of another version's package")
    release, figures = parser.parse_args().release, {}
    for version in ("now", "release") if release else ("now",):
        os.environ |= {"PYTHONPATH": release} if version == "release" else {}
        figures[version] = {f.__name__: f() for f in (first_flick, first_reply, all_in_turn)}
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
